package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Deadline;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A clock that is late where a {@link Playback} says. */
final class ReplayClock extends MomentClock {
  private final Playback playback;
  private final Consumer<Delay> listener;

  ReplayClock(Playback playback, Choices choices, Names names, Consumer<Delay> listener) {
    super(choices, names);
    this.playback = playback;
    this.listener = listener;
  }

  private void pass(long millis, @Nullable Operation<?> awaited) {
    if (millis > 0) {
      virtual.advance(millis);
      listener.accept(awaited == null ? new Delay.Stall(millis) : new Delay.Slow(awaited, millis));
    }
  }

  @Override
  void stallPoint(String look) {
    pass(playback.lateAt(look, null), null);
  }

  @Override
  void untimedWait(Operation<?> operation) {
    pass(playback.lengthOfWait(operation), operation);
  }

  /** Only a version 1 token is late here. */
  @Override
  void followUntimedWait(Operation<?> operation) {
    pass(playback.lateAt("wait", null), operation);
  }

  @Override
  void mainEnds(boolean quick) {
    if (quick) {
      listener.accept(new Delay.QuickMain());
    } else {
      virtual.advance(1);
    }
    stallPoint("main");
  }

  @Override
  void sleepUntil(Deadline timer, boolean isHold) {
    skipTo(timer);
    stallPoint("waking");
  }

  @Override
  void skipTo(Deadline timer) {
    virtual.jumpTo(timer.order());
  }

  @Override
  void awaitOperation(Operation<?> operation, @Nullable Deadline timer) {
    pass(playback.lateAt("slow", operation), operation);
  }

  @Override
  long now() {
    return virtual.millis();
  }

  @Override
  void reveal(boolean canBeLate) {}
}
