package dev.gyre.net;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of an in-memory connection. It ends, resets and breaks as a socket does on Linux. Any
 * thread may use it.
 */
public final class MemoryWire implements Wire {
  /** How many bytes may wait to be read before the peer's writes wait too. */
  private static final int CAPACITY = 1024 * 1024;

  private final ArrayDeque<ByteBuffer> unread = new ArrayDeque<>(1);
  private final Object lock;
  private final SocketAddress local;
  private final SocketAddress remote;
  private final Deliveries inbound;
  private final Deliveries outbound;

  /** Null once either end has closed. */
  private @Nullable MemoryWire peer;

  Runnable onClose = () -> {};

  private @Nullable Courier courier;
  private @Nullable NetException refusal;
  private int unreadBytes;
  private boolean keepsWritesApart;
  private boolean connected;
  private boolean peerEnded;
  private boolean wasReset;
  private boolean broken;

  MemoryWire(
      Object lock,
      @Nullable Courier courier,
      String name,
      SocketAddress local,
      SocketAddress remote) {
    this.lock = lock;
    this.courier = courier;
    this.local = local;
    this.remote = remote;
    Courier chosen = (kind, delivery) -> requireNonNull(this.courier).carry(kind, delivery);
    this.inbound = new Deliveries(lock, chosen, name, this::dueInbound);
    this.outbound = new Deliveries(lock, chosen, name, this::dueOutbound);
  }

  /** Returns two joined ends, each for any loop to {@link #open}. A trace shows {@code name}. */
  public static List<MemoryWire> pair(String name) {
    return pair(name, false);
  }

  /** If {@code keepsWritesApart}, a read takes the bytes of one write, so each has its delivery. */
  public static List<MemoryWire> pair(String name, boolean keepsWritesApart) {
    Object lock = new Object();
    SocketAddress none = UnixDomainSocketAddress.of("");
    MemoryWire first = new MemoryWire(lock, null, name, none, none);
    MemoryWire second = first.join(new MemoryWire(lock, null, name, none, none));
    first.connected = true;
    first.keepsWritesApart = keepsWritesApart;
    second.keepsWritesApart = keepsWritesApart;
    return List.of(first, second);
  }

  /** Makes an end of a pair a connection of {@code loop}, on whose thread this must be called. */
  public Connection open(EventLoop loop, Courier toLoop) {
    courier = toLoop;
    return Connection.over(loop, "pipe", this);
  }

  /** Returns how many bytes wait to be read. */
  public int available() {
    synchronized (lock) {
      return unreadBytes;
    }
  }

  /** Connects this client to the server's end, and returns that. */
  MemoryWire join(MemoryWire server) {
    peer = server;
    server.peer = this;
    server.connected = true;
    return server;
  }

  void refuse(NetException why) {
    refusal = why;
  }

  private @Nullable String dueInbound() {
    if (unreadBytes > 0) {
      return "data";
    }
    if (wasReset) {
      return "reset";
    }
    return peerEnded ? "end" : null;
  }

  private @Nullable String dueOutbound() {
    if (!connected) {
      return "connect";
    }
    return (peer == null || peer.unreadBytes < CAPACITY) ? "drain" : null;
  }

  @Override
  public void watch(Watcher watcher, boolean readable, boolean writable) {
    inbound.deliverTo(readable ? () -> watcher.ready(true, false) : null);
    outbound.deliverTo(writable ? () -> watcher.ready(false, true) : null);
  }

  @Override
  public boolean finishConnect() throws NetException {
    if (refusal != null) {
      throw refusal;
    }
    connected = true;
    return true;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    synchronized (lock) {
      return take(into);
    }
  }

  private int take(ByteBuffer into) throws IOException {
    if (unreadBytes == 0) {
      checkNotReset("read");
      return peerEnded ? -1 : 0;
    }
    int count =
        Math.min(keepsWritesApart ? unread.element().remaining() : unreadBytes, into.remaining());
    for (int end = into.position() + count; into.position() < end; ) {
      move(unread.element(), into);
      if (!unread.element().hasRemaining()) {
        unread.remove();
      }
    }
    unreadBytes -= count;
    if (peer != null) {
      peer.outbound.check();
    }
    return count;
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    synchronized (lock) {
      give(bytes);
    }
  }

  private void give(ByteBuffer bytes) throws IOException {
    checkNotReset("write");
    if (broken) {
      throw new NetException("EPIPE", "write", null);
    }
    if (peer == null) {
      // The first write to a closed peer seems to succeed, and draws the reset that fails the next.
      broken = bytes.hasRemaining();
      bytes.position(bytes.limit());
      return;
    }
    int count = Math.min(bytes.remaining(), CAPACITY - peer.unreadBytes);
    if (count > 0) {
      peer.unread.add(move(bytes, ByteBuffer.allocate(count)).flip());
      peer.unreadBytes += count;
      peer.inbound.check();
    }
  }

  private static ByteBuffer move(ByteBuffer from, ByteBuffer to) {
    int count = Math.min(from.remaining(), to.remaining());
    to.put(from.slice(from.position(), count));
    from.position(from.position() + count);
    return to;
  }

  private void checkNotReset(String syscall) throws NetException {
    if (wasReset) {
      throw new NetException("ECONNRESET", syscall, null);
    }
  }

  @Override
  public void shutdownOutput() {
    synchronized (lock) {
      if (peer != null) {
        peer.peerEnded = true;
        peer.inbound.check();
      }
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      leave(unreadBytes > 0);
    }
  }

  @Override
  public void reset() {
    synchronized (lock) {
      leave(true);
    }
  }

  private void leave(boolean abruptly) {
    inbound.deliverTo(null);
    outbound.deliverTo(null);
    unread.clear();
    unreadBytes = 0;
    onClose.run();
    if (peer != null) {
      peer.peerLeft(abruptly);
      peer = null;
    }
  }

  private void peerLeft(boolean abruptly) {
    peer = null;
    broken = abruptly;
    wasReset = abruptly && !peerEnded;
    peerEnded = true;
    inbound.check();
    outbound.check();
  }

  @Override
  public SocketAddress localAddress() {
    return local;
  }

  @Override
  public SocketAddress remoteAddress() {
    return remote;
  }
}
