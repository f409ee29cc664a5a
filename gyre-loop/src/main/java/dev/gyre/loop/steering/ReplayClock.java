package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Deadline;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A clock that is late by fixed amounts at given moments. */
final class ReplayClock extends MomentClock {
  private final Map<Integer, Long> delays;
  private final Consumer<Delay> listener;
  private int moment;

  ReplayClock(Map<Integer, Long> delays, Choices choices, Names names, Consumer<Delay> listener) {
    super(choices, names);
    this.delays = delays;
    this.listener = listener;
  }

  private long delayOfNextMoment() {
    long millis = delays.getOrDefault(++moment, 0L);
    virtual.advance(millis);
    return millis;
  }

  @Override
  void stallPoint() {
    long millis = delayOfNextMoment();
    if (millis > 0) {
      listener.accept(new Delay.Stall(millis));
    }
  }

  @Override
  void followUntimedWait(Operation<?> operation) {
    awaitOperation(operation, null);
  }

  @Override
  void mainEnds(boolean quick) {
    if (quick) {
      listener.accept(new Delay.QuickMain());
    } else {
      virtual.advance(1);
    }
    stallPoint();
  }

  @Override
  void sleepUntil(Deadline timer) {
    virtual.jumpTo(timer.order());
    stallPoint();
  }

  @Override
  void awaitOperation(Operation<?> operation, @Nullable Deadline timer) {
    long millis = delayOfNextMoment();
    if (millis > 0) {
      listener.accept(new Delay.Slow(operation, millis));
    }
  }

  @Override
  long now() {
    return virtual.millis();
  }

  @Override
  void reveal(boolean canBeLate) {}
}
