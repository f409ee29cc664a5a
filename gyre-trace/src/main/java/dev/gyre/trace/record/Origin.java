package dev.gyre.trace.record;

import dev.gyre.trace.Trace.Place;

/**
 * One call in the program that scheduled something. All the work of a built-in shares its call's.
 */
final class Origin {
  final Place place;

  /** The function that the program called, or nothing for an {@code await}. */
  final String callee;

  Origin(Place place, String callee) {
    this.place = place;
    this.callee = callee;
  }
}
