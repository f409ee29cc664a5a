package dev.gyre.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DrainTest {
  /** Takes all bytes at once, and sends them on by itself. */
  private static final class Backlogged implements Wire {
    Watcher watcher;
    boolean isEmpty;

    @Override
    public void watch(Watcher next, boolean readable, boolean writable) {
      watcher = next;
    }

    @Override
    public int read(ByteBuffer into) {
      return 0;
    }

    @Override
    public void write(ByteBuffer bytes) {
      bytes.position(bytes.limit());
    }

    @Override
    public boolean flush() {
      return isEmpty;
    }

    @Override
    public void close() {}
  }

  @Test
  void writeThatHadToWaitIsToldOfDrainingThoughALaterOneFindsRoom() {
    Backlogged wire = new Backlogged();
    Connection connection = Connection.over(EventLoop.virtual(), "pipe", wire);
    AtomicInteger drains = new AtomicInteger();
    connection.setListener(
        new Connection.Listener() {
          @Override
          public void drained() {
            drains.incrementAndGet();
          }
        });

    assertThat(connection.write(ByteBuffer.allocate(1))).isFalse();
    wire.isEmpty = true;
    connection.write(ByteBuffer.allocate(1));
    wire.watcher.ready(false, true);

    assertThat(drains).hasValue(1);
  }
}
