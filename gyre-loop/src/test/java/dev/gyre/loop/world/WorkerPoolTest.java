package dev.gyre.loop.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkerPoolTest {
  private static final Operation.Kind BRIEF = Operation.Kind.file("stat", null);
  private static final int ROUNDS = 2000;

  private final List<Integer> performed = new ArrayList<>();
  private int submitted;
  private int met;

  @Test
  void oneWorkerPerformsEachPieceOnceAndInOrder() {
    EventLoop loop = EventLoop.create(RealWorld.create(1));
    loop.run(() -> submitThree(loop));
    assertThat(performed).isEqualTo(IntStream.range(0, 3 * ROUNDS).boxed().toList());
  }

  /** The next three are submitted while the worker is busy, lingering or asleep. */
  private void submitThree(EventLoop loop) {
    for (int i = 0; i < 3 && submitted < 3 * ROUNDS; i++) {
      int number = submitted++;
      var unused =
          loop.submit(BRIEF, () -> performed.add(number))
              .thenAccept(
                  added -> {
                    if (number % 3 == number / 3 % 3) {
                      submitThree(loop);
                    }
                  });
    }
  }

  @Test
  void workThatFollowsOtherWorkStillUsesEveryWorker() {
    EventLoop loop = EventLoop.create(RealWorld.create(2));
    loop.run(() -> meet(loop, new CyclicBarrier(2)));
    assertThat(met).isEqualTo(2 * ROUNDS);
  }

  private void meet(EventLoop loop, CyclicBarrier both) {
    for (int i = 0; i < 2; i++) {
      var unused =
          loop.submit(BRIEF, both::await)
              .thenAccept(
                  place -> {
                    if (++met % 2 == 0 && met < 2 * ROUNDS) {
                      meet(loop, both);
                    }
                  });
    }
  }
}
