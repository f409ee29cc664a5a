package dev.gyre.node.net;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.net.Connection;
import dev.gyre.net.NetException;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.stream.Streams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The byte-stream handle. Each write returns the number of bytes, negated if they have not all gone
 * out: then the connection has failed, or its listener will hear "drained".
 */
@Binding("net/link")
final class LinkBinding {
  private static final List<Encoding> ENCODINGS = List.of(Encoding.values());
  private static final int MOST_BYTES_JOINED = 128 * 1024;

  private final Host host;

  LinkBinding(Host host) {
    this.host = host;
  }

  @Js
  Connection open(int fd, boolean asOutput) throws IOException {
    Streams streams = host.streams();
    return asOutput ? streams.openOutput(fd) : streams.open(fd);
  }

  @Js
  boolean isProvided(int fd) {
    return host.streams().isProvided(fd);
  }

  @Js
  static void setListener(Connection connection, @Ts("LinkListener") Callback listener) {
    connection.setListener(new JsListener(listener));
  }

  @Js
  static void resume(Connection connection, int chunkSize) {
    connection.resume(chunkSize);
  }

  @Js
  static void pause(Connection connection) {
    connection.pause();
  }

  @Js
  static int write(Connection connection, ByteBuffer bytes) {
    int size = bytes.remaining();
    return connection.write(bytes) ? size : -size;
  }

  @Js
  static int writeText(Connection connection, String text, int encoding) {
    return write(connection, encode(text, encoding));
  }

  /**
   * Each encoding stands for the next text, and -1 for the next buffer. Small pieces are joined, so
   * that they cost one system call.
   */
  @Js
  static long writeAll(
      Connection connection,
      List<Integer> encodings,
      List<String> texts,
      List<ByteBuffer> buffers) {
    Iterator<String> text = texts.iterator();
    Iterator<ByteBuffer> buffer = buffers.iterator();
    List<ByteBuffer> pieces = new ArrayList<>();
    long size = 0;
    for (int encoding : encodings) {
      ByteBuffer piece = encoding < 0 ? buffer.next() : encode(text.next(), encoding);
      size += piece.remaining();
      pieces.add(piece);
    }
    if (size <= MOST_BYTES_JOINED) {
      ByteBuffer joined = ByteBuffer.allocate((int) size);
      pieces.forEach(joined::put);
      pieces = List.of(joined.flip());
    }
    boolean sent = true;
    for (ByteBuffer piece : pieces) {
      sent = connection.write(piece);
    }
    return sent ? size : -size;
  }

  private static ByteBuffer encode(String text, int encoding) {
    return ByteBuffer.wrap(ENCODINGS.get(encoding).encode(text));
  }

  @Js
  static long queuedBytes(Connection connection) {
    return connection.queuedBytes();
  }

  @Js
  static @Nullable Failure failure(Connection connection) {
    NetException cause = connection.failure();
    return cause == null ? null : Failure.of(cause);
  }

  @Js
  static int descriptor(Connection connection) {
    return connection.descriptor();
  }

  @Js
  static void end(Connection connection) {
    connection.end();
  }

  @Js
  static void close(Connection connection, boolean abruptly) {
    if (abruptly) {
      connection.reset();
    } else {
      connection.close();
    }
  }

  /** For a socket that is closed before it has a connection. */
  @Js
  void inClosePhase(Callback callback) {
    host.loop().openHandle("socket").close(callback);
  }

  @Js
  static void setRef(Connection connection, boolean ref) {
    if (ref) {
      connection.ref();
    } else {
      connection.unref();
    }
  }
}
