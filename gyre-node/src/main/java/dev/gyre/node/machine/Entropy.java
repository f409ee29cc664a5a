package dev.gyre.node.machine;

import dev.gyre.node.budget.Pace;
import java.security.SecureRandom;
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
    Pace.claim(count);
    byte[] bytes = new byte[count];
    source.nextBytes(bytes);
    return bytes;
  }

  /** Draws 256 bits, and returns a generator that depends on them alone. Any thread may use it. */
  public SecureRandom secureRandom() {
    return new SeededRandom(draw(32));
  }

  /** For a search, which gives a replay other luck. */
  public void replace(RandomGenerator other) {
    source = other;
  }
}
