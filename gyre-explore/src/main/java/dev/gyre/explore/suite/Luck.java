package dev.gyre.explore.suite;

import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.Seeds;
import java.util.SplittableRandom;

/** The random numbers of one runtime: those of {@code Math.random}, and those of {@code crypto}. */
final class Luck {
  private final Host host;
  private long seed;
  private SplittableRandom math = new SplittableRandom(0);
  private SplittableRandom crypto = new SplittableRandom(0);

  Luck(Host host) {
    this.host = host;
    install(0);
  }

  static void seedChild(Host child) {
    child.entropy().replace(new SplittableRandom(child.place().own(Seeds.CRYPTO)));
  }

  void reseed(String name, int luck) {
    install(new SplittableRandom(((long) luck << 32) + name.hashCode()).nextLong());
  }

  private void install(long next) {
    seed = next;
    math = new SplittableRandom(seed);
    crypto = new SplittableRandom(~seed);
    new Steering(host.realm()).drawFrom(math);
    host.entropy().replace(crypto);
  }

  /** Returns whether a number was drawn since this was last asked, or the seed was set. */
  boolean wasDrawnOn() {
    // A generator does not say how far it has come, but its next number does.
    boolean was =
        math.nextLong() != new SplittableRandom(seed).nextLong()
            || crypto.nextLong() != new SplittableRandom(~seed).nextLong();
    install(new SplittableRandom(seed).split().nextLong());
    return was;
  }
}
