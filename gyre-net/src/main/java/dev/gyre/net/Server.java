package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A listening socket. It keeps the loop alive until it is closed or unref'd. */
public final class Server {
  /**
   * How to listen.
   *
   * @param backlog how many connections may wait to be accepted
   * @param reusePort whether other sockets with this option may listen on the same port
   * @param ipv6Only whether the address {@code ::} leaves IPv4 out
   */
  public record Options(int backlog, boolean reusePort, boolean ipv6Only) {
    public static final Options DEFAULT = new Options(511, false);

    public Options(int backlog, boolean reusePort) {
      this(backlog, reusePort, false);
    }
  }

  /** Takes the connections of a socket that is given to {@link #over}. */
  public interface Intake {
    /** Returns null if none waits. */
    @Nullable Wire accept() throws IOException;
  }

  private static final Duration REST_AFTER_FAILURE = Duration.ofMillis(100);

  private final EventLoop loop;
  private final Transport.Acceptor acceptor;
  private final Consumer<Wire> accepted;
  private final SocketAddress address;
  private final Handle handle;

  Server(EventLoop loop, Transport.Acceptor acceptor, Consumer<Wire> accepted) throws IOException {
    this.loop = loop;
    this.acceptor = acceptor;
    this.accepted = accepted;
    this.address = acceptor.localAddress();
    this.handle = loop.openHandle("server");
    watch(true);
  }

  /** Returns a server on a listening socket that no {@link Network} has made. */
  public static Server over(
      EventLoop loop, Wire socket, Intake intake, Consumer<Connection> accepted)
      throws IOException {
    return new Server(
        loop,
        new AdoptedAcceptor(socket, intake),
        wire -> accepted.accept(Connection.over(loop, "socket", wire)));
  }

  /** Returns the system's number for it, or -1 if it has none. */
  public int descriptor() {
    return handle.isOpen() ? acceptor.descriptor() : -1;
  }

  private void watch(boolean accepting) {
    if (handle.isOpen()) {
      acceptor.watch((readable, writable) -> acceptOne(), accepting, false);
    }
  }

  private void acceptOne() {
    handle.serve();
    Wire wire;
    try {
      wire = handle.isOpen() ? acceptor.accept() : null;
    } catch (IOException outOfDescriptors) {
      // The connection stays in the backlog, and trying again at once would spin.
      watch(false);
      loop.setTimeout(() -> watch(true), REST_AFTER_FAILURE).unref();
      return;
    }
    if (wire != null) {
      accepted.accept(wire);
    }
  }

  /** Returns the bound address, with the port that was chosen if 0 was asked for. */
  public SocketAddress address() {
    return address;
  }

  /** Lets the server keep the loop alive, as a new one does. */
  public void ref() {
    handle.ref();
  }

  /** Lets the loop end while the server is listening. */
  public void unref() {
    handle.unref();
  }

  /** Frees the address at once. Accepted connections stay open. Closing again does nothing. */
  public void close() {
    if (handle.isOpen()) {
      handle.close();
      acceptor.close();
    }
  }
}
