package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Departs at random. Races that need several long holds together lie too deep for a search that
 * tries the cheapest schedules first, but a few percent of these runs find them.
 *
 * <p>A busy loop offers a release at every poll, so even a small chance of one ends most holds
 * early. Each run therefore draws its own rates, and half of them release only when the loop is
 * idle.
 */
final class RandomChooser implements Chooser {
  private static final int FEWEST_HOLDS = 2;
  private static final int MOST_HOLDS = 12;
  private static final double[] RELEASE_RATES = {0, 0, 0.05, 0.2};
  private static final double[] IDLE_RELEASE_RATES = {0, 0.2, 0.6};
  private static final double[] OTHER_RATES = {0, 0, 0.05, 0.3};

  private final SplittableRandom random;
  private final double holdRate;
  private final double releaseRate;
  private final double idleReleaseRate;
  private final double otherRate;

  /**
   * Draws the rates of one run.
   *
   * @param operations about how many a run has, of which a handful are to be held
   */
  RandomChooser(long seed, long operations) {
    random = new SplittableRandom(seed);
    int holds = random.nextInt(FEWEST_HOLDS, MOST_HOLDS + 1);
    holdRate = Math.min(0.5, holds / (double) Math.max(1, operations));
    releaseRate = oneOf(RELEASE_RATES);
    idleReleaseRate = Math.max(releaseRate, oneOf(IDLE_RELEASE_RATES));
    otherRate = oneOf(OTHER_RATES);
  }

  private double oneOf(double[] rates) {
    return rates[random.nextInt(rates.length)];
  }

  @Override
  public boolean departs(Choice choice, long name, @Nullable Operation<?> operation) {
    double rate =
        switch (choice) {
          case HOLD, HOLD_AFTER_POST -> holdRate;
          case RELEASE -> releaseRate;
          case IDLE_RELEASE -> idleReleaseRate;
          case OVERTAKE, QUICK_MAIN, SLOW_TASK -> 0.5;
          case EARLY_EFFECT, EARLY_ALIAS, PAUSE -> otherRate;
          case OTHER_TIME, LATE_READING, SLOW_READINGS -> otherRate / 3;
          case ALL_AT_ONCE, ONE_AT_A_TIME, BACKWARDS -> 0;
        };
    return !Choice.PACES.contains(choice) && random.nextDouble() < rate;
  }
}
