package dev.gyre.node.machine.stream;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.net.Wire;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Input that cannot be polled. A read can block for ever and cannot be cancelled, so it is made on
 * a thread that keeps neither the loop nor the JVM alive.
 */
final class InputWire implements Wire, Operation.Callback<Object> {
  private static final int PATIENCE_SECONDS = 2;
  private static final Operation.Kind KIND =
      new Operation.Kind("stdin", null, false).touching(Footprint.NOTHING);

  private final ByteBuffer chunk = ByteBuffer.allocate(64 * 1024).limit(0);
  private final EventLoop loop;
  private final ExecutorService reader;
  private final InputStream source;
  private @Nullable Watcher watcher;
  private @Nullable IOException failure;
  private boolean ended;
  private @Nullable CompletableFuture<?> underWay;

  /**
   * A virtual clock would race past input that is on its way. So each read is an operation that the
   * world waits for, until one shows that the other end is silent.
   */
  private boolean waitsForInput;

  InputWire(EventLoop loop, ExecutorService reader, InputStream source, boolean waitsForInput) {
    this.loop = loop;
    this.reader = reader;
    this.source = source;
    this.waitsForInput = waitsForInput;
  }

  @Override
  public void watch(Watcher next, boolean readable, boolean writable) {
    watcher = readable ? next : null;
    ask();
  }

  private void ask() {
    if (watcher == null || underWay != null) {
      return;
    }
    CompletableFuture<?> read = CompletableFuture.runAsync(this::fill, reader);
    underWay = read;
    if (waitsForInput) {
      loop.submit(KIND, () -> read.get(PATIENCE_SECONDS, TimeUnit.SECONDS), this);
    } else {
      postWhenDone();
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // The chunk has an array to itself.
  private void fill() {
    try {
      if (!chunk.hasRemaining() && !ended && failure == null) {
        int count = source.read(chunk.array());
        ended = count < 0;
        chunk.clear().limit(Math.max(count, 0));
      }
    } catch (IOException cause) {
      failure = cause;
    }
  }

  @Override
  public void succeeded(@Nullable Object nothing) {
    underWay = null;
    try {
      if (watcher != null) {
        watcher.ready(true, false);
      }
    } finally {
      loop.nextTick(this::ask);
    }
  }

  @Override
  public void failed(Throwable silence) {
    waitsForInput = false;
    postWhenDone();
  }

  /** The only failure to expect is the loop's refusal, when the program has ended first. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void postWhenDone() {
    if (underWay != null) {
      underWay.thenRun(() -> loop.execute(() -> succeeded(null)));
    }
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (underWay != null) {
      return 0;
    } else if (failure != null) {
      throw failure;
    }
    int count = Math.min(into.remaining(), chunk.remaining());
    into.put(chunk.slice(chunk.position(), count));
    chunk.position(chunk.position() + count);
    return ended ? -1 : count;
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    throw Errno.EBADF.failure();
  }

  @Override
  public void close() {
    watcher = null;
  }
}
