package dev.gyre.loop.steering;

/**
 * Where in a sequence of random numbers one callback starts. Callbacks that swap places swap
 * numbers too, which a search sees through by giving one run's callbacks the places of another's.
 */
public final class Draws {
  private final Readings readings;
  private final long name;

  Draws(Readings readings, long name) {
    this.readings = readings;
    this.name = name;
  }

  /** Returns {@code next}, unless this run is being told another's numbers. */
  public long start(long next) {
    return readings.lent(name, next);
  }

  /** Call it only if the callback drew any. */
  public void beganAt(long start) {
    readings.keep(name, start);
  }
}
