package dev.gyre.loop.steering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timer;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Orders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Random chains of work and sleeps run side by side under one timeout. */
class BoundTest {
  private static final int PROGRAMS = 40;
  private static final int WORK = 0;

  private static void follow(EventLoop loop, List<Integer> steps, Runnable done) {
    if (steps.isEmpty()) {
      done.run();
      return;
    }
    Runnable next = () -> follow(loop, steps.subList(1, steps.size()), done);
    if (steps.get(0) == WORK) {
      loop.submit(loop::hashCode).thenAccept(value -> next.run());
    } else {
      loop.setTimeout(next, Duration.ofMillis(steps.get(0)));
    }
  }

  private static List<String> ends(List<List<Integer>> chains, long timeout, Bounds bounds) {
    return Orders.results(
            bounds,
            loop -> {
              List<String> end = new ArrayList<>();
              Timer guard = loop.setTimeout(() -> end.add("late"), Duration.ofMillis(timeout));
              AtomicInteger left = new AtomicInteger(chains.size());
              Runnable done =
                  () -> {
                    if (left.decrementAndGet() == 0) {
                      guard.cancel();
                    }
                  };
              chains.forEach(chain -> follow(loop, chain, done));
              return end;
            })
        .outcomes()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void aTimeoutTripsIfAndOnlyIfTheBoundCanReachIt() {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      List<List<Integer>> chains = new ArrayList<>();
      for (int i = random.nextInt(2); i < 2; i++) {
        List<Integer> chain =
            new ArrayList<>(random.ints(3, -20, 30).map(n -> Math.max(WORK, n)).boxed().toList());
        chain.add(WORK);
        chains.add(chain);
      }
      int sleeps =
          chains.stream()
              .mapToInt(chain -> chain.stream().mapToInt(n -> n).sum())
              .max()
              .orElseThrow();
      int bound = 100 + random.nextInt(600);
      Bounds bounds = Bounds.DEFAULT.withIo(Duration.ofMillis(bound)).withSchedules(400);

      // The main script takes a millisecond.
      assertThat(ends(chains, sleeps + bound + 2, bounds)).as("%s", chains).isEmpty();
      assertThat(ends(chains, sleeps + bound, bounds)).as("%s", chains).containsExactly("late");
    }
  }
}
