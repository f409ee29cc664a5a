package dev.gyre.node.engine.realm;

import org.jspecify.annotations.Nullable;

/**
 * What a callback on the loop is for, as a {@link Probe} sees it.
 *
 * @param code the function that it calls or resumes, if that is the program's own
 * @param mark what the probe's listener gave the promise that a {@code then} or {@code await} made
 */
public record Purpose(Kind kind, Probe.@Nullable Code code, @Nullable Object mark) {
  /** All but {@link #CALLBACK} are the engine's promise jobs. */
  public enum Kind {
    CALLBACK,
    THEN,
    CATCH,
    FINALLY,
    AWAIT,
    /** Calls {@code then} on the thenable that a promise was resolved with. */
    ADOPT,
    /** Settles a promise as another one settled. */
    SETTLE,
    /** Passes a value by a {@code catch}. */
    PASS_VALUE,
    /** Passes a rejection by a {@code then} that has no handler for it. */
    PASS_REJECTION,
    /** Restores the result that a {@code finally} held back. */
    AFTER_FINALLY,
    /** Hands one result to {@code Promise.all}, {@code allSettled} or {@code any}. */
    COLLECT,
    /** A step inside an async iterator. */
    ITERATE,
    /** A step in loading or evaluating a module. */
    MODULE
  }
}
