package dev.gyre.example;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Hands a publisher's bytes to a thread that may block, which a loop's thread must not. A chunk is
 * asked for only when the last has been dealt with, so a slow client slows the rendering.
 */
final class Chunks implements Flow.Subscriber<byte[]>, AutoCloseable {
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private final CompletableFuture<@Nullable Void> end = new CompletableFuture<>();
  private volatile CompletableFuture<byte @Nullable []> wanted = new CompletableFuture<>();

  private Chunks() {}

  static Chunks of(Flow.Publisher<byte[]> publisher) {
    Chunks chunks = new Chunks();
    publisher.subscribe(chunks);
    return chunks;
  }

  /** Waits for a chunk, or gives null at the end. A failure comes in a CompletionException. */
  byte @Nullable [] next() {
    wanted = new CompletableFuture<>();
    subscription.join().request(1);
    CompletableFuture.anyOf(wanted, end).join();
    return wanted.getNow(null);
  }

  @Override
  public void close() {
    subscription.join().cancel();
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription.complete(given);
  }

  @Override
  public void onNext(byte[] chunk) {
    wanted.complete(chunk);
  }

  @Override
  public void onError(Throwable failure) {
    end.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    end.complete(null);
  }
}
