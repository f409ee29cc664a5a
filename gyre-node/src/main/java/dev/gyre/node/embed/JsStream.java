package dev.gyre.node.embed;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;

/** A Readable, an async iterable or an iterator that a script gave to Java. It can be read once. */
final class JsStream implements Flow.Publisher<Object> {
  private final JsRuntime runtime;
  private final Errand errand;
  private final Object cursor;
  private final AtomicBoolean taken = new AtomicBoolean();

  /** Each step goes on in the async context that the last one left, on the loop's thread. */
  private Object context;

  JsStream(Bridge bridge, Object cursor) {
    this.runtime = bridge.runtime;
    this.errand = bridge.errand();
    this.cursor = cursor;
    this.context = bridge.errands.currentContext();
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

  /** Says that a subscriber needs the runtime until {@code over} completes. */
  void readUntil(CompletableFuture<?> over) {
    runtime.workload.addSubscription(errand, over);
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
        new Call<>(errand, List.class, deadline, (bridge, self) -> step(bridge, self, method));
    runtime.submit(call);
    return call;
  }

  private void step(Bridge bridge, Call<?> call, String method) {
    if (errand.fault != null && method.equals("next")) {
      call.fail(errand.fault);
    } else {
      context =
          bridge.errands.runIn(context, () -> bridge.help("host", "step", call, cursor, method));
    }
  }
}
