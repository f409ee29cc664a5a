package dev.gyre.loop.search;

import java.util.SplittableRandom;

/**
 * Departs at random. Races that need several long holds together lie too deep for a search that
 * tries the cheapest schedules first, but a few percent of these runs find them.
 */
final class RandomChooser implements Chooser {
  private static final double[] RATES = {0.02, 0.1, 0.3};

  private final SplittableRandom random;
  private final double holdRate;
  private final double releaseRate;
  private final double otherRate;

  /**
   * Draws the rates of one run.
   *
   * @param operations about how many a run has, of which a handful are to be held
   */
  RandomChooser(long seed, long operations) {
    random = new SplittableRandom(seed);
    holdRate = Math.min(0.5, random.nextInt(1, 7) / (double) Math.max(1, operations));
    releaseRate = RATES[random.nextInt(RATES.length)];
    otherRate = RATES[random.nextInt(RATES.length)];
  }

  @Override
  public boolean departs(Choice choice, long name) {
    double rate =
        switch (choice) {
          case HOLD -> holdRate;
          case RELEASE -> releaseRate;
          case QUICK_MAIN -> 0.5;
          case EARLY_EFFECT -> otherRate;
          case OTHER_TIME, LATE_READING -> otherRate / 3;
        };
    return random.nextDouble() < rate;
  }
}
