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
public class Succession implements World, Clock, Witness, Referee {
  private ScheduledWorld world = ScheduledWorld.replaying(Schedule.DEFAULT);

  /** The first world is not steered. */
  public Succession() {
    world.steer(false);
  }

  public void handOverTo(ScheduledWorld next) {
    world = next;
  }

  public final ScheduledWorld current() {
    return world;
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
  public Runnable keepPace(String outsider) {
    return world.keepPace(outsider);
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
  public final void wakeUp() {
    world.wakeUp();
  }

  @Override
  public final void close() {
    world.close();
  }

  @Override
  public final Clock clock() {
    return this;
  }

  @Override
  public final long elapsed() {
    return world.clock.elapsed();
  }

  @Override
  public final long order(long elapsed) {
    return world.clock.order(elapsed);
  }

  @Override
  public long read() {
    return world.clock.read();
  }

  @Override
  public final Instant readDate() {
    return origin().plusNanos(read());
  }

  @Override
  public Instant origin() {
    return world.clock.origin();
  }

  @Override
  public final boolean notAfter(long time, long other) {
    return world.clock.notAfter(time, other);
  }

  @Override
  public final long mainScriptEnded() {
    return world.clock.mainScriptEnded();
  }

  @Override
  public final boolean awaitTimer(long notBefore, long phaseBegan) {
    return world.clock.awaitTimer(notBefore, phaseBegan);
  }
}
