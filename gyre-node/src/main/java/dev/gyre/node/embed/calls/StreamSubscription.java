package dev.gyre.node.embed.calls;

import dev.gyre.node.embed.calls.Request.Verb;
import dev.gyre.node.engine.realm.Misfit;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link JsStream} for one subscriber, an item for each that it asks for. Events come from
 * many threads, so they go through a queue that one thread at a time works off.
 */
public final class StreamSubscription<T> implements Flow.Subscription {
  /** Completes when the runtime has nothing more to do for the subscriber. */
  public final CompletableFuture<Boolean> over = new CompletableFuture<>();

  private final ConcurrentLinkedQueue<Runnable> events = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unhandled = new AtomicInteger();
  private final CompletableFuture<JsStream> source;
  private final Function<Object, ?> fit;
  private final Duration deadline;
  private final Flow.Subscriber<? super T> subscriber;
  private @Nullable JsStream stream;
  private long demand;
  private boolean reading;
  private boolean ended;

  public StreamSubscription(
      CompletableFuture<JsStream> source,
      Function<Object, ?> fit,
      Duration deadline,
      Flow.Subscriber<? super T> subscriber) {
    this.source = source;
    this.fit = fit;
    this.deadline = deadline;
    this.subscriber = Objects.requireNonNull(subscriber, "subscriber");
  }

  public void start() {
    handle(() -> subscriber.onSubscribe(this));
    var unused = source.whenComplete((opened, failure) -> handle(() -> opened(opened, failure)));
  }

  private void opened(@Nullable JsStream opened, @Nullable Throwable failure) {
    stream = opened;
    if (opened == null) {
      end(failure != null ? failure : new IllegalArgumentException("Expected a stream, not null."));
      releaseAfter(source);
    } else if (ended) {
      releaseAfter(opened.step(Verb.CANCEL, deadline));
    }
  }

  @Override
  public void request(long count) {
    handle(
        () -> {
          if (count <= 0) {
            end(new IllegalArgumentException("A subscriber must request at least one item."));
          } else {
            demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
          }
        });
  }

  @Override
  public void cancel() {
    handle(this::stopReading);
  }

  private void handle(Runnable event) {
    events.add(event);
    if (unhandled.getAndIncrement() > 0) {
      return;
    }
    do {
      try {
        events.remove().run();
      } catch (RuntimeException failure) {
        // An item did not fit its type, or the subscriber threw.
        events.add(() -> end(failure instanceof Misfit misfit ? misfit.forJava("item") : failure));
        unhandled.incrementAndGet();
      }
      readIfWanted();
    } while (unhandled.decrementAndGet() > 0);
  }

  private void readIfWanted() {
    if (stream != null && demand > 0 && !reading && !ended) {
      reading = true;
      var unused =
          stream
              .step(Verb.NEXT, deadline)
              .whenComplete((item, failure) -> handle(() -> read(item, failure)));
    }
  }

  @SuppressWarnings("unchecked") // fit gives a T.
  private void read(@Nullable List<?> item, @Nullable Throwable failure) {
    reading = false;
    if (item == null || item.isEmpty()) {
      end(failure);
    } else if (!ended) {
      demand--;
      Object value = fit.apply(item.get(0));
      subscriber.onNext((T) Objects.requireNonNull(value, "A stream's item cannot be null."));
    }
  }

  private void end(@Nullable Throwable failure) {
    if (!stopReading()) {
      return;
    }
    if (failure == null) {
      subscriber.onComplete();
    } else {
      subscriber.onError(failure);
    }
  }

  /** Returns false if it had already stopped. */
  private boolean stopReading() {
    if (ended) {
      return false;
    }
    ended = true;
    if (stream != null) {
      releaseAfter(stream.step(Verb.CANCEL, deadline));
    } else if (source instanceof Call<?> call && call.runner == null) {
      // It is still in a pool's queue.
      call.cancel(false);
    }
    return true;
  }

  private void releaseAfter(CompletableFuture<?> last) {
    CompletableFuture<?> settled = last instanceof Call<?> call ? call.over : last;
    var unused = settled.whenComplete((value, failure) -> over.complete(true));
  }
}
