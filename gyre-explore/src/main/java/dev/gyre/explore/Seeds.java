package dev.gyre.explore;

import dev.gyre.node.crypto.CryptoBinding;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import java.util.SplittableRandom;

/** Makes chance the same in every run. Tokens depend on these numbers. */
public final class Seeds {
  static final long MATH = 1;
  static final long CRYPTO = 2;
  private static final long PID = 4242;

  private Seeds() {}

  /** Seeds {@code Math.random}, and with it the names of temporary folders. */
  public static void seedMath(Host host) {
    new Steering(host.realm()).seedRandom(MATH);
  }

  /** Seeds {@code crypto} and the process id too. Only for a run that leaves nothing behind. */
  static void seedAll(Host host) {
    seedMath(host);
    host.usePid(PID);
    host.binding(CryptoBinding.class).useRandom(new SplittableRandom(CRYPTO));
  }
}
