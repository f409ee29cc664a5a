package dev.gyre.node.machine;

import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Steering;

/** Makes chance the same in every run. Tokens depend on these numbers. */
public final class Seeds {
  public static final long MATH = 1;
  public static final long CRYPTO = 2;
  static final long PID = 4242;

  private Seeds() {}

  /** Seeds {@code Math.random}, and with it the names of temporary folders. */
  public static void seedMath(Realm realm) {
    new Steering(realm).seedRandom(MATH);
  }
}
