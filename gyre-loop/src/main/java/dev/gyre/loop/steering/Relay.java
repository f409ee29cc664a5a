package dev.gyre.loop.steering;

import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Lets one loop live in one scheduled world after another, so that what it has loaded serves many
 * schedules. Time starts again in each. No timer or operation may be left when the next takes over.
 */
public abstract class Relay implements World, Witness, Referee {
  private static final long MICRO = 1_000;
  private static final long MILLI = 1_000_000;

  private final Instant origin;
  private final Clock clock = new RelayClock();
  private ScheduledWorld world = ScheduledWorld.replaying(Schedule.DEFAULT);
  private long lastReading;

  /** Each world begins at the date and time of {@code origin}. The first is not steered. */
  protected Relay(Instant origin) {
    this.origin = origin;
    world.steer(false);
  }

  /** Returns whether the code that is reading the clock is to have no say in the schedule. */
  protected abstract boolean isReadByAnOnlooker();

  /** Call it in a poll that has nothing to wait for. */
  protected final void handOverTo(ScheduledWorld next) {
    world = next;
    lastReading = 0;
  }

  @Override
  public final Clock clock() {
    return clock;
  }

  @Override
  public final void submit(Work work) {
    world.submit(work);
  }

  @Override
  public final void beforeBlockingCall(Footprint footprint) {
    world.beforeBlockingCall(footprint);
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    world.poll(mayWait, nextTimer, events);
  }

  @Override
  public final boolean pauses(String loop) {
    return world.pauses(loop);
  }

  @Override
  public final long now() {
    return world.now();
  }

  @Override
  public final void turnOf(String loop) {
    world.turnOf(loop);
  }

  @Override
  public void doubt(String reason) {
    world.doubt(reason);
  }

  @Override
  public final void posting(boolean onLoopThread) {
    world.posting(onLoopThread);
  }

  @Override
  public final void wakeUp() {}

  @Override
  public final void close() {}

  private final class RelayClock implements Clock {
    @Override
    public long elapsed() {
      return world.clock.elapsed();
    }

    @Override
    public long order(long elapsed) {
      return world.clock.order(elapsed);
    }

    /** On a real machine no two readings are the same to the microsecond, and tests rely on it. */
    @Override
    public long read() {
      if (isReadByAnOnlooker()) {
        return elapsed();
      }
      long nanos = world.clock.read();
      lastReading = Math.min(Math.max(nanos, lastReading) + MICRO, nanos + MILLI - MICRO);
      return lastReading;
    }

    @Override
    public Instant readDate() {
      return origin.plusNanos(read());
    }

    @Override
    public Instant origin() {
      return origin;
    }

    @Override
    public boolean notAfter(long time, long other) {
      return world.clock.notAfter(time, other);
    }

    @Override
    public long mainScriptEnded() {
      return world.clock.mainScriptEnded();
    }

    @Override
    public boolean awaitTimer(long notBefore, long phaseBegan) {
      return true;
    }
  }
}
