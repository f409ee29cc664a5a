package dev.gyre.node.embed.values;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JavaFunction;
import dev.gyre.node.embed.calls.JsStream;
import dev.gyre.node.engine.realm.Misfit;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Java's streams as a pair of functions for a script to pull on, and a script's as Java's. */
final class Flows {
  private static final int CHUNK = 1 << 16;

  /** The first promises a list of the next item, or an empty one at the end. */
  record Source(JavaFunction next, JavaFunction close) {}

  private Flows() {}

  /** A read may block, so it is made on another thread. */
  @SuppressWarnings("FutureReturnValueIgnored") // The futures are the values that are returned.
  static Source of(InputStream in) {
    Callable<Object> read =
        () -> {
          byte[] chunk = new byte[CHUNK];
          int count = in.read(chunk);
          return count < 0 ? List.of() : List.of(Arrays.copyOf(chunk, count));
        };
    Callable<Object> close =
        () -> {
          in.close();
          return true;
        };
    return new Source(none -> Threads.apart(read), none -> Threads.apart(close));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  static Source of(Flow.Publisher<?> publisher) {
    Puller puller = new Puller(publisher);
    return new Source(none -> puller.next(), none -> puller.cancel());
  }

  /** Subscribes when it is first asked, and requests one item at a time. */
  private static final class Puller implements Flow.Subscriber<Object> {
    private final Flow.Publisher<?> publisher;
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final CompletableFuture<List<?>> end = new CompletableFuture<>();
    private volatile @Nullable CompletableFuture<List<?>> awaited;

    Puller(Flow.Publisher<?> publisher) {
      this.publisher = publisher;
    }

    CompletableFuture<List<?>> next() {
      boolean isFirst = awaited == null;
      CompletableFuture<List<?>> item = new CompletableFuture<>();
      awaited = item;
      if (isFirst) {
        publisher.subscribe(this);
      }
      var unused = subscription.thenAccept(given -> given.request(1));
      return end.isDone() && !item.isDone() ? end : item;
    }

    boolean cancel() {
      var unused = subscription.thenAccept(Flow.Subscription::cancel);
      return true;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription.complete(given);
    }

    @Override
    public void onNext(Object item) {
      Objects.requireNonNull(awaited).complete(List.of(item));
    }

    @Override
    public void onError(Throwable failure) {
      end.completeExceptionally(failure);
      Objects.requireNonNull(awaited).completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      end.complete(List.of());
      Objects.requireNonNull(awaited).complete(List.of());
    }
  }

  /** Reads a stream of bytes, or of text as UTF-8. */
  static InputStream toInput(JsStream stream) {
    Puller puller = new Puller(stream.of(Flows::bytesOf));
    return new InputStream() {
      private ByteBuffer chunk = ByteBuffer.allocate(0);

      @Override
      public int read() throws IOException {
        return fill() ? chunk.get() & 0xff : -1;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
          return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
      }

      private boolean fill() throws IOException {
        if (stream.isLoopThread()) {
          throw new IllegalStateException("Reading on a runtime's own thread would never end.");
        }
        try {
          while (!chunk.hasRemaining()) {
            List<?> next = puller.next().get();
            if (next.isEmpty()) {
              return false;
            }
            chunk = ByteBuffer.wrap((byte[]) next.get(0));
          }
          return true;
        } catch (ExecutionException failed) {
          throw new IOException(failed.getCause());
        } catch (InterruptedException interrupted) {
          Thread.currentThread().interrupt();
          puller.cancel();
          throw new InterruptedIOException();
        }
      }

      @Override
      public void close() {
        if (puller.awaited == null) {
          puller.publisher.subscribe(puller);
        }
        puller.cancel();
      }
    };
  }

  private static byte[] bytesOf(Object item) {
    if (item instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    } else if (item instanceof byte[] bytes) {
      return bytes;
    }
    throw new Misfit("Expected bytes or text, but JavaScript gave " + Types.describe(item) + ".");
  }
}
