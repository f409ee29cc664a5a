package dev.gyre.node.embed;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;

/** A subscriber that queues all that it is told. */
final class Reader implements Flow.Subscriber<Object> {
  final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();
  final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

  static Reader of(Flow.Publisher<?> publisher, long wanted) {
    Reader reader = new Reader();
    publisher.subscribe(reader);
    reader.subscription.join().request(wanted);
    return reader;
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription.complete(given);
  }

  @Override
  public void onNext(Object item) {
    signals.add(item);
  }

  @Override
  public void onError(Throwable failure) {
    signals.add(failure);
  }

  @Override
  public void onComplete() {
    signals.add("complete");
  }
}
