package dev.gyre.net;

import static dev.gyre.net.Rig.ANY_PORT;
import static dev.gyre.net.Rig.record;
import static dev.gyre.net.Rig.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the machine's network and for the one in memory alike. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"real", "in memory"})
class NetworkTest {
  private final List<String> log = new ArrayList<>();
  private final Rig rig;

  NetworkTest(String kind) {
    rig = new Rig(kind.equals("real") ? RealWorld.create() : new VirtualWorld());
  }

  @Test
  void aPeerCanAnswerAfterTheOtherHasEnded() throws NetException {
    askAndAnswer(ANY_PORT);
  }

  @Test
  void aUnixSocketWorksTheSameAndLeavesNoFile(@TempDir Path folder) throws NetException {
    askAndAnswer(UnixDomainSocketAddress.of(folder.resolve("s")));
    assertThat(folder).isEmptyDirectory();
  }

  private void askAndAnswer(SocketAddress address) throws NetException {
    List<String> served = new ArrayList<>();
    Connection client =
        rig.connectTo(
            address,
            peer -> {
              peer.setListener(
                  new Rig.Recorder(peer, served) {
                    @Override
                    public void ended() {
                      peer.write(text("answer"));
                      super.ended();
                    }
                  });
              peer.resume();
            });
    record(client, log);
    client.write(text("question"));
    client.end();

    rig.loop.run();

    assertThat(served).containsExactly("question", "ended", "closed");
    assertThat(log).containsExactly("connected", "finished", "answer", "ended", "closed");
  }

  @Test
  void aPausedReaderHoldsTheWriterBackAndLosesNothing() throws NetException {
    byte[] sent = new byte[24 << 20];
    new Random(1).nextBytes(sent);
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    List<Connection> peers = new ArrayList<>();
    Connection reader = rig.connectTo(peers::add);
    reader.setListener(
        new Rig.Recorder(reader, log) {
          @Override
          public void connected() {
            rig.loop.setImmediate(() -> flood(peers.get(0), sent, reader));
          }

          @Override
          public void received(byte[] bytes) {
            received.writeBytes(bytes);
            reader.pause();
            rig.loop.setImmediate(reader::resume);
          }
        });

    rig.loop.run();

    assertThat(received.toByteArray()).isEqualTo(sent);
    assertThat(log).containsExactly("drained", "ended", "closed");
  }

  private void flood(Connection writer, byte[] bytes, Connection reader) {
    writer.setListener(
        new Connection.Listener() {
          @Override
          public void drained() {
            log.add("drained");
            writer.close();
          }
        });
    assertThat(writer.write(ByteBuffer.wrap(bytes))).isFalse();
    assertThat(writer.queuedBytes()).isBetween(1L, bytes.length - 1L);
    reader.resume();
  }

  @Test
  void aResetFailsThePeersRead() throws NetException {
    Connection client = rig.connectTo(peer -> record(peer, log));
    client.setListener(
        new Connection.Listener() {
          @Override
          public void connected() {
            rig.loop.setImmediate(client::reset);
          }
        });

    rig.loop.run();

    assertThat(log).containsExactly("read ECONNRESET", "closed");
  }

  @Test
  void closingOnUnreadBytesFailsThePeersRead() throws NetException {
    Connection client =
        rig.connectTo(
            peer -> {
              peer.setListener(
                  new Connection.Listener() {
                    @Override
                    public void received(byte[] bytes) {
                      peer.close();
                    }
                  });
              peer.resume(1);
            });
    record(client, log);
    client.write(text("two"));

    rig.loop.run();

    assertThat(log).containsExactly("connected", "read ECONNRESET", "closed");
  }

  @Test
  void aClosedServerRefusesAndFreesItsPortAtOnce() throws NetException {
    Server first = rig.network.listen(ANY_PORT, Connection::close);
    assertThatThrownBy(() -> rig.network.listen(first.address(), Connection::close))
        .hasMessage("listen EADDRINUSE");
    first.close();
    rig.network.listen(first.address(), Connection::close).close();
    record(rig.network.connect(first.address()), log);

    rig.loop.run();

    assertThat(log).containsExactly("connect ECONNREFUSED", "closed");
  }

  @Test
  void closeIsHeardAfterTheImmediates() throws NetException {
    rig.connectTo(
        peer -> {
          record(peer, log);
          peer.close();
          rig.loop.setImmediate(() -> log.add("immediate"));
          rig.loop.nextTick(() -> log.add("tick"));
        });

    rig.loop.run();

    assertThat(log).containsExactly("tick", "immediate", "closed");
  }

  @Test
  void unreferencedSocketsLetTheLoopEnd() throws NetException {
    Server server = rig.network.listen(ANY_PORT, peer -> log.add("accepted"));
    server.unref();
    Connection client = rig.network.connect(server.address());
    record(client, log);
    client.unref();

    rig.loop.run();

    assertThat(log).containsExactlyInAnyOrder("accepted", "connected");
  }

  @Test
  void whatAListenerThrowsReachesTheLoop() throws NetException {
    rig.connectTo(
        peer -> {
          throw new IllegalStateException("from a listener");
        });

    assertThatThrownBy(rig.loop::run).hasMessage("from a listener");
  }

  @Test
  void anInterruptEndsTheWaitForSockets() throws NetException {
    rig.network.listen(ANY_PORT, Connection::close);

    assertThatThrownBy(() -> rig.loop.run(Thread.currentThread()::interrupt))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void misuseIsNamed() throws NetException {
    Connection client = rig.connectTo(Connection::close);
    client.end();

    assertThatThrownBy(() -> client.write(text("late"))).hasMessageContaining("ended or closed");
    assertThatThrownBy(
            () -> rig.network.connect(InetSocketAddress.createUnresolved("localhost", 1)))
        .hasMessageContaining("Network.lookup");
    rig.loop.run();
  }
}
