package dev.gyre.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.World;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** A loop and its network, with what the tests do again and again. */
final class Rig {
  static final SocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final EventLoop loop;
  final Network network;
  private Server server;

  Rig(World world) {
    loop = EventLoop.create(world);
    network = Network.create(loop, world);
  }

  /** Returns a client of a server that stops listening once it has accepted. */
  Connection connectTo(SocketAddress address, Consumer<Connection> accepted) throws NetException {
    server =
        network.listen(
            address,
            connection -> {
              server.close();
              accepted.accept(connection);
            });
    return network.connect(server.address());
  }

  Connection connectTo(Consumer<Connection> accepted) throws NetException {
    return connectTo(ANY_PORT, accepted);
  }

  static ByteBuffer text(String text) {
    return UTF_8.encode(text);
  }

  /** Reads, notes each event, and closes at the end or on failure. */
  static void record(Connection connection, List<String> log) {
    connection.setListener(new Recorder(connection, log));
    connection.resume();
  }

  static class Recorder implements Connection.Listener {
    private final Connection connection;
    private final List<String> log;

    Recorder(Connection connection, List<String> log) {
      this.connection = connection;
      this.log = log;
    }

    @Override
    public void connected() {
      log.add("connected");
    }

    @Override
    public void received(byte[] bytes) {
      log.add(new String(bytes, UTF_8));
    }

    @Override
    public void ended() {
      log.add("ended");
      connection.close();
    }

    @Override
    public void finished() {
      log.add("finished");
    }

    @Override
    public void failed(NetException failure) {
      log.add(failure.getMessage());
      connection.close();
    }

    @Override
    public void closed() {
      log.add("closed");
    }
  }
}
