package dev.gyre.node.embed.calls;

import dev.gyre.node.embed.calls.Request.Verb;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A Readable, an async iterable or an iterator that a script gave to Java. It can be read once. */
public final class JsStream implements Flow.Publisher<Object> {
  private final Ref cursor;
  private final Duration deadline;
  private final AtomicBoolean taken = new AtomicBoolean();

  public JsStream(Ref cursor, Duration deadline) {
    this.cursor = cursor;
    this.deadline = deadline;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super Object> subscriber) {
    of(item -> item).subscribe(subscriber);
  }

  /** Returns the stream of what {@code fit} makes of each item. */
  public Flow.Publisher<Object> of(Function<Object, ?> fit) {
    return subscriber -> {
      CompletableFuture<JsStream> source =
          taken.compareAndSet(false, true)
              ? CompletableFuture.completedFuture(this)
              : CompletableFuture.failedFuture(
                  new IllegalStateException("A JavaScript stream can have only one subscriber."));
      new StreamSubscription<>(source, fit, deadline, subscriber).start();
    };
  }

  public boolean isLoopThread() {
    return cursor.home().isLoopThread();
  }

  Call<List<?>> step(Verb verb, Duration within) {
    Call<List<?>> call = new Call<List<?>>(new Request(verb, cursor), within, null).begin();
    cursor.home().submit(call);
    return call;
  }
}
