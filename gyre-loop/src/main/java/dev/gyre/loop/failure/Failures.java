package dev.gyre.loop.failure;

import dev.gyre.loop.EventLoop;
import java.util.concurrent.CompletionException;

/** Passes on what a callback or another thread threw, as {@link EventLoop#run} does. */
public final class Failures {
  private Failures() {}

  /**
   * Throws an error. Returns any other failure for the caller to throw, wrapped if it is checked.
   */
  public static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new CompletionException(failure);
  }
}
