package dev.gyre.explore;

import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;

/** Makes chance the same in every run. Tokens depend on these numbers. */
public final class Seeds {
  static final long MATH = 1;
  static final long CRYPTO = 2;
  static final long PID = 4242;

  private Seeds() {}

  /** Seeds {@code Math.random}, and with it the names of temporary folders. */
  public static void seedMath(Host host) {
    new Steering(host.realm()).seedRandom(MATH);
  }
}
