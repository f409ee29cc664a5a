package dev.gyre.loop.steering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.world.Footprint;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races that need three long delays together fall in few schedules, whatever the seed. */
class DeepRacesTest {
  private static final int SEEDS = 10;
  private static final int MOST_SCHEDULES = 400;

  @ParameterizedTest
  @ValueSource(strings = {"3210", "3102", "3021"})
  void fourJobsThatStartFarApartEndWithTheLastFirst(String order) {
    for (int seed = 1; seed <= SEEDS; seed++) {
      Bounds bounds = Bounds.DEFAULT.withSeed(seed).withSchedules(MOST_SCHEDULES);

      List<String> found =
          new Search<>(failingOn(order), bounds.stoppingAtFailure()).run().outcomes();

      assertThat(found).as("seed %d", seed).contains(order);
    }
  }

  private static Subject<String> failingOn(String order) {
    return new Subject<>() {
      @Override
      public String run(ScheduledWorld world) {
        return fourJobs(world).equals(order) ? order : "another";
      }

      @Override
      public boolean isFailure(String outcome) {
        return outcome.equals(order);
      }
    };
  }

  private static String fourJobs(ScheduledWorld world) {
    StringBuilder ended = new StringBuilder();
    EventLoop loop = EventLoop.create(world);
    loop.observe(world.observer());
    loop.run(
        () -> {
          for (int job : List.of(0, 1, 2, 3)) {
            Runnable start = () -> steps(loop, 5, () -> ended.append(job));
            loop.setTimeout(start, Duration.ofMillis(200L * job));
          }
        });
    return ended.toString();
  }

  private static void steps(EventLoop loop, int left, Runnable done) {
    if (left == 0) {
      done.run();
      return;
    }
    loop.submit(Operation.Kind.WORK.touching(Footprint.NOTHING), () -> "")
        .thenAccept(value -> steps(loop, left - 1, done));
  }
}
