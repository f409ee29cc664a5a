package dev.gyre.node.embed;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;

/** A Readable or an async iterable that a script gave to Java. It can be read once. */
final class JsStream implements Flow.Publisher<Object> {
  private final JsRuntime runtime;
  private final Object cursor;
  private final AtomicBoolean taken = new AtomicBoolean();

  JsStream(JsRuntime runtime, Object cursor) {
    this.runtime = runtime;
    this.cursor = cursor;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super Object> subscriber) {
    of(Object.class).subscribe(subscriber);
  }

  Flow.Publisher<Object> of(Type itemType) {
    return subscriber -> {
      CompletableFuture<JsStream> source =
          taken.compareAndSet(false, true)
              ? CompletableFuture.completedFuture(this)
              : CompletableFuture.failedFuture(
                  new IllegalStateException("A JavaScript stream can have only one subscriber."));
      new StreamSubscription<>(source, itemType, runtime.deadline(), subscriber).start();
    };
  }

  /** Gives a list of the next item, or an empty one at the end. */
  Call<List<?>> next(Duration deadline) {
    return step("next", deadline);
  }

  Call<List<?>> cancel(Duration deadline) {
    return step("cancel", deadline);
  }

  private Call<List<?>> step(String method, Duration deadline) {
    Call<List<?>> call =
        new Call<>(List.class, deadline, (bridge, self) -> bridge.step(self, cursor, method));
    runtime.submit(call);
    return call;
  }
}
