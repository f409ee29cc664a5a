package dev.gyre.net;

import static dev.gyre.net.Rig.record;
import static dev.gyre.net.Rig.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.world.VirtualWorld;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryNetworkTest {
  private final List<String> log = new ArrayList<>();
  private final Rig rig = new Rig(new VirtualWorld());

  @Test
  void eachDeliveryIsAnOperationAndWritesThatWaitTogetherAreOne() throws NetException {
    rig.loop.observe(
        new Observer() {
          @Override
          public void waiting(Task task) {
            if (task instanceof Operation<?> operation) {
              log.add(operation.kind().name() + ": " + operation.kind().path());
            }
          }
        });
    Connection client = rig.connectTo(peer -> record(peer, new ArrayList<>()));
    client.write(text("a"));
    client.write(text("b"));
    client.end();

    rig.loop.run();

    assertThat(log)
        .containsExactly(
            "accept: port 49152",
            "connect: client of connection 1 to port 49152",
            "drain: client of connection 1 to port 49152",
            "data: server of connection 1 to port 49152",
            "end: server of connection 1 to port 49152");
  }

  @Test
  void otherHostsAreRefusedWithTheReason() throws UnknownHostException {
    InetAddress elsewhere = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
    record(rig.network.connect(new InetSocketAddress(elsewhere, 80)), log);
    rig.network.lookup("gyre.invalid", found -> {}, failure -> log.add(failure.getMessage()));

    rig.loop.run();

    assertThat(log).hasSize(3).endsWith("closed");
    assertThat(log.get(0)).startsWith("connect ECONNREFUSED").contains("network is in memory");
    assertThat(log.get(1)).startsWith("getaddrinfo ENOTFOUND").contains("network is in memory");
  }
}
