package dev.gyre.bench;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One blocking client sends a message on each of its connections, then checks each echo. */
@State(Scope.Benchmark)
public class TcpEcho {
  private static final int CONNECTIONS = 32;
  private static final int BYTES = 1024;

  @Param({"gyre", "netty"})
  public String contender;

  private final List<SocketChannel> connections = new ArrayList<>();
  private final ByteBuffer message = ByteBuffer.allocateDirect(BYTES);
  private final ByteBuffer reply = ByteBuffer.allocateDirect(BYTES);
  private EchoServer server;
  private long sequence;

  @Setup
  public void start() throws IOException {
    server = contender.equals("gyre") ? EchoServer.gyre() : EchoServer.netty();
    for (int i = 0; i < CONNECTIONS; i++) {
      SocketChannel connection = SocketChannel.open(server.address());
      connections.add(connection.setOption(StandardSocketOptions.TCP_NODELAY, true));
    }
  }

  @Benchmark
  @OperationsPerInvocation(CONNECTIONS)
  public void echo() throws IOException {
    message.putLong(0, ++sequence);
    for (SocketChannel connection : connections) {
      connection.write(message.clear());
    }
    for (SocketChannel connection : connections) {
      checkReply(connection);
    }
  }

  private void checkReply(SocketChannel connection) throws IOException {
    reply.clear();
    while (reply.hasRemaining()) {
      if (connection.read(reply) < 0) {
        throw new EOFException("The server closed the connection.");
      }
    }
    if (!reply.flip().equals(message.clear())) {
      throw new IOException("The echo differs from the message.");
    }
  }

  @TearDown
  public void stop() throws IOException {
    for (SocketChannel connection : connections) {
      connection.close();
    }
    server.shutdown().run();
  }
}
