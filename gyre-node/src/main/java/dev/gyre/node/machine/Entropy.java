package dev.gyre.node.machine;

import java.util.random.RandomGenerator;

/**
 * The randomness behind {@code crypto}. Draw on the loop's thread alone, so that a seeded source
 * gives the same bytes however the pool is scheduled.
 */
public final class Entropy {
  private RandomGenerator source;

  Entropy(RandomGenerator source) {
    this.source = source;
  }

  public byte[] draw(int count) {
    byte[] bytes = new byte[count];
    source.nextBytes(bytes);
    return bytes;
  }

  /** For a search, which gives a replay other luck. */
  public void replace(RandomGenerator other) {
    source = other;
  }
}
