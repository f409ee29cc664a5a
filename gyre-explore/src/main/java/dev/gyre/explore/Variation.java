package dev.gyre.explore;

/**
 * How a run's luck differs from that of every run of a search.
 *
 * @param seed added to the seeds of its random numbers
 * @param fileMillis how much later each change to a file is dated than the one before
 */
record Variation(long seed, long fileMillis) {
  static final Variation NONE = new Variation(0, 0);
}
