package dev.gyre.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.RealWorld;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
final class PairTest {
  @Test
  void bytesCrossBetweenTwoLoopsInOrder() {
    byte[] sent = new byte[5 << 20];
    new Random(1).nextBytes(sent);
    List<MemoryWire> ends = MemoryWire.pair("test");
    CompletableFuture<byte[]> answer = CompletableFuture.supplyAsync(() -> swap(ends.get(0), sent));

    assertThat(swap(ends.get(1), new byte[] {7})).isEqualTo(sent);
    assertThat(answer.join()).containsExactly(7);
  }

  /** Sends bytes on a new loop, and returns those that came. */
  private static byte[] swap(MemoryWire end, byte[] bytes) {
    EventLoop loop = EventLoop.create(RealWorld.create());
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    Connection connection = end.open(loop, (kind, delivery) -> loop.execute(delivery));
    connection.setListener(
        new Connection.Listener() {
          @Override
          public void received(byte[] chunk) {
            received.writeBytes(chunk);
          }
        });
    connection.write(ByteBuffer.wrap(bytes));
    connection.end();
    connection.resume();
    loop.run();
    return received.toByteArray();
  }
}
