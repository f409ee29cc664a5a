package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.steering.Draws;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.Seeds;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tells a replay's world which random numbers each callback draws, and gives it others if the world
 * says so. Left to itself, a run draws the same numbers with this as without.
 */
final class Chance implements Observer {
  /** What each draw adds to the seed of a {@link SplittableRandom}. */
  private static final long GAMMA = 0x9E3779B97F4A7C15L;

  private final ScheduledWorld world;
  private final List<Sequence> sequences;

  /** Call it before any of the program has run. */
  Chance(ScheduledWorld world, Host host, Variation variation) {
    this.world = world;
    sequences =
        List.of(
            new Sequence(host.place().own(Seeds.MATH) + variation.seed(), mathOf(host)),
            new Sequence(host.place().own(Seeds.CRYPTO) + variation.seed(), cryptoOf(host)));
  }

  /** Returns whether a number was drawn before the latest callback began. */
  boolean hasDrawn() {
    return sequences.stream().anyMatch(sequence -> sequence.drawn > 0);
  }

  /** As {@link #hasDrawn}, for {@code Math.random} alone. */
  boolean hasUsedMath() {
    return sequences.get(0).drawn > 0;
  }

  private static LongFunction<DoubleSupplier> mathOf(Host host) {
    Realm realm = host.realm();
    Steering steering = new Steering(realm);
    Object random = realm.call(realm.compileFunction(script(), "node:chance", List.of()), null);
    return seed -> {
      steering.seedRandom(seed);
      return () -> ((Number) realm.call(random, null)).doubleValue();
    };
  }

  private static String script() {
    try (InputStream in = Objects.requireNonNull(Chance.class.getResourceAsStream("chance.js"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static LongFunction<DoubleSupplier> cryptoOf(Host host) {
    return seed -> {
      SplittableRandom random = new SplittableRandom(seed);
      host.entropy().replace(random);
      return random::nextDouble;
    };
  }

  @Override
  public void began(Task task) {
    if (task.queue() != Queue.NEXT_TICK && task.queue() != Queue.PROMISE) {
      sequences.forEach(sequence -> sequence.begin(task));
    }
  }

  private final class Sequence {
    private final long seed;

    /** Gives the program a generator with a seed, and returns a way to draw from the same one. */
    private final LongFunction<DoubleSupplier> install;

    private DoubleSupplier generator;
    private @Nullable Draws current;
    private long start;
    private long drawn;

    Sequence(long seed, LongFunction<DoubleSupplier> install) {
      this.seed = seed;
      this.install = install;
      generator = install.apply(seed);
    }

    void begin(Task task) {
      long count = countDraws();
      if (current != null && count > 0) {
        current.beganAt(start);
      }
      drawn += count;
      // The main script draws the same in every run.
      current = task.queue() == Queue.MAIN ? null : world.drawsFrom((int) seed);
      start = current == null ? drawn : current.start(drawn);
      generator = install.apply(seed + start * GAMMA);
    }

    /** A generator does not say how far it has come, but its next number does. */
    private long countDraws() {
      double next = generator.getAsDouble();
      SplittableRandom twin = new SplittableRandom(seed + start * GAMMA);
      long count = 0;
      while (twin.nextDouble() != next) {
        count++;
      }
      return count;
    }
  }
}
