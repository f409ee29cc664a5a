package dev.gyre.net;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One end of a stream of bytes: a socket, or any other {@link Wire}. It starts paused: {@link
 * #setListener set a listener}, then {@link #resume}. Its owner must {@link #close} it, even after
 * it has ended or failed.
 *
 * <p>As in libuv, it keeps the loop alive while it is connecting or has bytes to send, and, unless
 * it is unref'd, while it is reading.
 */
public final class Connection {
  /** Hears what happens on a connection, never from inside a call to it. */
  public interface Listener {
    /** {@link Network#connect} succeeded. */
    default void connected() {}

    /** Bytes arrived. The array is the listener's to keep. */
    default void received(byte[] bytes) {}

    /** The peer will send no more. It may still be reading. */
    default void ended() {}

    /** All is sent that had to wait when {@link #write} returned false. */
    default void drained() {}

    /** {@link #end} has taken effect. */
    default void finished() {}

    /** The connection is of no more use. Only {@link #closed} can follow. */
    default void failed(NetException failure) {}

    /** The last call, in the close phase that follows {@link #close} or {@link #reset}. */
    default void closed() {}
  }

  /** The most bytes that one call of {@link Listener#received} brings. */
  public static final int LARGEST_CHUNK = 64 * 1024;

  /** Keeps one fast sender from starving the rest of the loop. */
  private static final int READS_PER_TURN = 32;

  private static final Listener NOBODY = new Listener() {};

  private final ArrayDeque<ByteBuffer> unsent = new ArrayDeque<>(1);
  private final Wire.Watcher watcher = this::ready;
  private final EventLoop loop;
  private final Handle handle;
  private final @Nullable Wire wire;
  private @Nullable ByteBuffer readBuffer;
  private Listener listener = NOBODY;
  private @Nullable NetException failure;
  private int chunkSize = LARGEST_CHUNK;
  private boolean connecting;
  private boolean paused = true;
  private boolean peerEnded;
  private boolean ending;
  private boolean flushed = true;
  private boolean ref = true;

  private Connection(
      EventLoop loop,
      String name,
      @Nullable ByteBuffer readBuffer,
      @Nullable Wire wire,
      boolean connecting) {
    this.loop = loop;
    this.readBuffer = readBuffer;
    this.wire = wire;
    this.connecting = connecting;
    this.handle = loop.openHandle(name);
    update();
  }

  /** Returns a connection that owns {@code wire}, and whose handle is called {@code name}. */
  public static Connection over(EventLoop loop, String name, Wire wire) {
    return new Connection(loop, name, null, wire, false);
  }

  static Connection accepted(EventLoop loop, ByteBuffer readBuffer, Wire wire) {
    return new Connection(loop, "socket", readBuffer, wire, false);
  }

  static Connection connecting(EventLoop loop, ByteBuffer readBuffer, Wire wire) {
    return new Connection(loop, "socket", readBuffer, wire, true);
  }

  static Connection refused(EventLoop loop, NetException failure) {
    Connection connection = new Connection(loop, "socket", null, null, true);
    connection.failSoon(failure);
    return connection;
  }

  public void setListener(Listener listener) {
    this.listener = requireNonNull(listener, "listener");
  }

  /** Starts or goes on reading. */
  public void resume() {
    resume(LARGEST_CHUNK);
  }

  /** As {@link #resume()}, with at most {@code chunkSize} bytes to a call. */
  public void resume(int chunkSize) {
    if (chunkSize < 1) {
      throw new IllegalArgumentException("The chunk size must be positive, not " + chunkSize + ".");
    }
    this.chunkSize = Math.min(chunkSize, LARGEST_CHUNK);
    paused = false;
    update();
  }

  /** Stops reading at once. When the buffers on the way are full, the peer's writes wait. */
  public void pause() {
    paused = true;
    update();
  }

  /**
   * Sends the remaining bytes, which must not change until they are sent.
   *
   * @return true if they are all on their way. Otherwise write no more until the listener hears
   *     {@code drained}: the queue has no limit of its own.
   * @throws IllegalStateException after {@link #end} or {@link #close}
   */
  public boolean write(ByteBuffer bytes) {
    if (ending || !handle.isOpen()) {
      throw new IllegalStateException("Cannot write to a connection that was ended or closed.");
    }
    if (failure != null) {
      return false;
    }
    if (!connecting && unsent.isEmpty()) {
      try {
        wire().write(bytes);
        // An earlier write that had to wait is still owed its word of draining.
        flushed = flushed && wire().flush();
      } catch (IOException cause) {
        failSoon(NetException.of("write", cause));
        return false;
      }
      if (!bytes.hasRemaining()) {
        if (!flushed) {
          update();
        }
        return flushed;
      }
    }
    unsent.add(bytes);
    update();
    return false;
  }

  /** Tells the peer, after what is queued, that no more will come. Reading goes on. */
  public void end() {
    if (!ending && isUsable() && !connecting && !isSending()) {
      defer("shutdown", this::shutDown);
    }
    ending = true;
  }

  /** Closes now and drops what is queued. Closing again does nothing. */
  public void close() {
    if (release() && wire != null) {
      wire.close();
    }
  }

  /** As {@link #close}, but a TCP peer fails with {@code ECONNRESET}. */
  public void reset() {
    if (release() && wire != null) {
      wire.reset();
    }
  }

  private boolean release() {
    if (!handle.isOpen()) {
      return false;
    }
    unsent.clear();
    handle.close(() -> listener.closed());
    return true;
  }

  /** Lets reading keep the loop alive, as it does at first. */
  public void ref() {
    ref = true;
    update();
  }

  /** Lets the loop end while the connection is only reading. */
  public void unref() {
    ref = false;
    update();
  }

  /** Sets an option, such as {@code TCP_NODELAY}, if it means anything for this kind of socket. */
  public <T> void setOption(SocketOption<T> option, T value) throws NetException {
    try {
      openWire().setOption(option, value);
    } catch (IOException cause) {
      throw NetException.of("setsockopt", cause);
    }
  }

  public SocketAddress localAddress() throws NetException {
    try {
      return openWire().localAddress();
    } catch (IOException cause) {
      throw NetException.of("getsockname", cause);
    }
  }

  public SocketAddress remoteAddress() throws NetException {
    try {
      return openWire().remoteAddress();
    } catch (IOException cause) {
      throw NetException.of("getpeername", cause);
    }
  }

  /** Returns how many written bytes are still waiting. */
  public long queuedBytes() {
    return unsent.stream().mapToLong(ByteBuffer::remaining).sum();
  }

  /** Returns why the connection failed, if it has, even before the listener has heard. */
  public @Nullable NetException failure() {
    return failure;
  }

  /** Returns the system's number for the descriptor, or -1 if none is known. */
  public int descriptor() {
    return wire != null && handle.isOpen() ? wire.descriptor() : -1;
  }

  private void ready(boolean readable, boolean writable) {
    handle.serve();
    if (connecting) {
      finishConnect();
      return;
    }
    if (readable) {
      readNow();
    }
    if (writable && isSending()) {
      flush();
    }
  }

  private void finishConnect() {
    try {
      if (!isUsable() || !wire().finishConnect()) {
        return;
      }
    } catch (IOException cause) {
      fail(NetException.of("connect", cause));
      return;
    }
    connecting = false;
    afterSending();
    listener.connected();
  }

  /** Has the listener hear, from inside this call, what can be read without waiting. */
  public void readNow() {
    for (int reads = 0; reads < READS_PER_TURN && isReading(); reads++) {
      if (readBuffer == null) {
        readBuffer = ByteBuffer.allocate(LARGEST_CHUNK);
      }
      int wanted = chunkSize;
      int count;
      try {
        count = wire().read(readBuffer.clear().limit(wanted));
      } catch (IOException cause) {
        fail(NetException.of("read", cause));
        return;
      }
      if (count < 0) {
        peerEnded = true;
        update();
        listener.ended();
      } else if (count > 0) {
        byte[] bytes = new byte[count];
        readBuffer.get(0, bytes);
        listener.received(bytes);
      }
      if (count < wanted) {
        return;
      }
    }
  }

  private void flush() {
    try {
      while (!unsent.isEmpty()) {
        wire().write(unsent.element());
        if (unsent.element().hasRemaining()) {
          return;
        }
        unsent.remove();
      }
      flushed = wire().flush();
    } catch (IOException cause) {
      fail(NetException.of("write", cause));
      return;
    }
    if (flushed) {
      afterSending();
      listener.drained();
    }
  }

  private void afterSending() {
    update();
    if (ending && !isSending()) {
      defer("shutdown", this::shutDown);
    }
  }

  private void defer(String what, Runnable action) {
    loop.defer(new Labelled(what + ": " + handle.name(), action));
  }

  private void shutDown() {
    if (!isUsable()) {
      return;
    }
    try {
      wire().shutdownOutput();
    } catch (IOException cause) {
      fail(NetException.of("shutdown", cause));
      return;
    }
    listener.finished();
  }

  private void fail(NetException cause) {
    stop(cause);
    listener.failed(cause);
  }

  private void failSoon(NetException cause) {
    stop(cause);
    defer(
        "error",
        () -> {
          if (handle.isOpen()) {
            listener.failed(cause);
          }
        });
  }

  private void stop(NetException cause) {
    failure = cause;
    unsent.clear();
    update();
  }

  /** Brings what is watched, and the hold on the loop, in line with the state. */
  private void update() {
    if (!handle.isOpen()) {
      return;
    }
    boolean sending = isUsable() && (connecting || isSending());
    if (wire != null) {
      wire.watch(watcher, isReading(), sending);
    }
    if (sending || (ref && isReading())) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  private boolean isSending() {
    return isUsable() && !(flushed && unsent.isEmpty());
  }

  private boolean isReading() {
    return !paused && !connecting && !peerEnded && isUsable();
  }

  private boolean isUsable() {
    return failure == null && handle.isOpen();
  }

  private Wire wire() {
    return requireNonNull(wire);
  }

  private Wire openWire() throws IOException {
    if (wire == null || !handle.isOpen()) {
      throw Errno.ENOTCONN.failure();
    }
    return wire;
  }
}
