package dev.gyre.net;

import static dev.gyre.net.Rig.ANY_PORT;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gyre.loop.world.RealWorld;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class LeakTest {
  private static final int WARM_UP = 10;
  private static final int CONNECTIONS = 10_000;

  private final List<WeakReference<Connection>> made = new ArrayList<>();
  private final List<long[]> usage = new ArrayList<>();
  private Rig rig;
  private Server server;

  @Test
  void tenThousandConnectionsLeaveNothingBehind() throws NetException {
    rig = new Rig(RealWorld.create());
    server = rig.network.listen(ANY_PORT, this::serve);

    rig.loop.run(() -> connect(0));

    assertThat(made).hasSize(2 * (WARM_UP + CONNECTIONS));
    assertThat(usage.get(1)[0]).as("descriptors").isLessThanOrEqualTo(usage.get(0)[0] + 2);
    assertThat(usage.get(1)[1]).as("native buffers").isLessThanOrEqualTo(usage.get(0)[1]);
    assertThat(usage.get(1)[2]).as("connections still reachable").isLessThan(10);
  }

  @Test
  void aLoopThatIsStoppedClosesItsSockets() throws NetException {
    stopWithSocketsOpen();
    long before = descriptors();

    stopWithSocketsOpen();

    assertThat(descriptors()).isLessThanOrEqualTo(before);
  }

  private static void stopWithSocketsOpen() throws NetException {
    Rig stopped = new Rig(RealWorld.create());
    stopped.network.connect(
        stopped.network.listen(ANY_PORT, peer -> stopped.loop.stop()).address());
    stopped.loop.run();
  }

  /** Takes turns to close in each of the ways that a peer can. */
  private void serve(Connection peer) {
    made.add(new WeakReference<>(peer));
    peer.write(Rig.text("hello"));
    switch (made.size() / 2 % 3) {
      case 0 -> peer.close();
      case 1 -> peer.reset();
      default -> {
        Rig.record(peer, new ArrayList<>());
        peer.end();
      }
    }
  }

  private void connect(int count) {
    if (count == WARM_UP || count == WARM_UP + CONNECTIONS) {
      System.gc();
      long reachable = made.stream().filter(each -> each.get() != null).count();
      usage.add(new long[] {descriptors(), nativeBytes(), reachable});
    }
    if (count == WARM_UP + CONNECTIONS) {
      server.close();
      return;
    }
    Connection client = rig.network.connect(server.address());
    made.add(new WeakReference<>(client));
    client.setListener(
        new Rig.Recorder(client, new ArrayList<>()) {
          @Override
          public void closed() {
            connect(count + 1);
          }
        });
    client.resume();
  }

  private static long descriptors() {
    return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getOpenFileDescriptorCount();
  }

  private static long nativeBytes() {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }
}
