package dev.gyre.loop.steering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Timer;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Holds the search to brute force on random programs. {@code -Dprograms=N} tries more. */
class ReductionTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 150);

  private enum Action {
    TIMER,
    IMMEDIATE,
    READ,
    READ_IN_TWO_STEPS,
    WRITE,
    WRITE_IN_TWO_STEPS,
    READ_NOW,
    CANCEL
  }

  private record Step(int id, Action action, int amount, List<Step> then) {}

  private static List<Step> generate(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<List<Step>> bodies = new ArrayList<>(List.of(new ArrayList<>()));
    int count = 3 + random.nextInt(4);
    for (int id = 0; id < count; id++) {
      Action action = random.nextInt(4) == 0 ? Action.TIMER : Action.values()[random.nextInt(8)];
      Step step = new Step(id, action, 1 + random.nextInt(4), new ArrayList<>());
      bodies.get(random.nextBoolean() ? 0 : random.nextInt(bodies.size())).add(step);
      bodies.add(step.then());
    }
    return bodies.get(0);
  }

  /** One run of a generated program, on a disk of two files. */
  private static final class Run {
    private final StringBuilder log = new StringBuilder();
    private final Map<String, Integer> disk = new HashMap<>();
    private final List<Timer> timers = new ArrayList<>();
    private final World world;
    private final EventLoop loop;

    private Run(World world) {
      this.world = world;
      this.loop = EventLoop.create(world);
    }

    static String of(List<Step> program, World world) {
      Run run = new Run(world);
      if (world instanceof ScheduledWorld scheduled) {
        run.loop.observe(scheduled.observer());
      }
      run.loop.run(() -> program.forEach(run::start));
      return run.log + " " + run.disk;
    }

    private void start(Step step) {
      String file = "/" + step.amount() % 2;
      switch (step.action()) {
        case TIMER ->
            timers.add(loop.setTimeout(() -> finish(step, ""), Duration.ofMillis(step.amount())));
        case IMMEDIATE -> loop.setImmediate(() -> finish(step, ""));
        case READ -> read(step, file, "");
        case READ_IN_TWO_STEPS ->
            loop.submit(
                kind(Footprint.reads(file)),
                () -> "~" + disk.get(file),
                innerStep(first -> read(step, file, first)));
        case WRITE_IN_TWO_STEPS ->
            loop.submit(
                kind(Footprint.writes(file)),
                () -> "~" + disk.put(file, step.id()),
                innerStep(first -> read(step, file, first)));
        case WRITE ->
            loop.submit(kind(Footprint.writes(file)), () -> "" + disk.put(file, step.id()))
                .thenAccept(value -> finish(step, ""));
        case READ_NOW -> {
          world.beforeBlockingCall(Footprint.reads(file));
          finish(step, "=" + disk.get(file));
        }
        case CANCEL -> {
          timers.stream().findFirst().ifPresent(Timer::cancel);
          finish(step, "");
        }
      }
    }

    private void read(Step step, String file, String earlier) {
      loop.submit(kind(Footprint.reads(file)), () -> earlier + "=" + disk.get(file))
          .thenAccept(value -> finish(step, value));
    }

    private void finish(Step step, String value) {
      log.append(' ').append(step.id()).append(value);
      step.then().forEach(this::start);
    }

    private static Operation.Kind kind(Footprint footprint) {
      return Operation.Kind.WORK.touching(footprint);
    }

    private static Operation.Callback<String> innerStep(Consumer<String> next) {
      return new Operation.Callback<>() {
        @Override
        public void succeeded(String value) {
          next.accept(value);
        }

        @Override
        public void failed(Throwable failure) {
          throw new AssertionError(failure);
        }

        @Override
        public boolean wasInnerStep() {
          return true;
        }
      };
    }
  }

  private static Report<String> search(List<Step> program, int stall) {
    Subject<String> subject =
        new Subject<>() {
          @Override
          public String run(ScheduledWorld world) {
            return Run.of(program, world);
          }

          @Override
          public boolean isFailure(String outcome) {
            return false;
          }
        };
    return new Search<>(subject, Bounds.DEFAULT.withStall(Duration.ofMillis(stall))).run();
  }

  @Test
  void findsWhatBruteForceFinds() {
    SoftAssertions softly = new SoftAssertions();
    int compared = 0;
    for (int seed = 1; seed <= PROGRAMS; seed++) {
      List<Step> program = generate(seed);
      int stall = seed % 5;
      Set<String> all = BruteForceWorld.outcomes(world -> Run.of(program, world), stall, 20_000);
      if (all != null && all.size() < 1000) {
        compared++;
        Report<String> report = search(program, stall);
        softly.assertThat(report.end()).as("seed %d", seed).isEqualTo(Report.End.EXHAUSTIVE);
        softly
            .assertThat(report.outcomes())
            .as("seed %d, stall %d: %s", seed, stall, program)
            .hasSameElementsAs(all);
        softly.assertThat(report.outcomes()).first().isEqualTo(Run.of(program, new VirtualWorld()));
      }
    }
    softly.assertAll();
    assertThat(compared).isGreaterThan(PROGRAMS * 3 / 4);
  }
}
