package dev.gyre.explore.suite;

import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Succession;
import dev.gyre.node.engine.realm.JsError;
import java.time.Instant;

/** Worlds in which tests run, each of which begins at the same date and time. */
class Relay extends Succession {
  private static final long MICRO = 1_000;
  private static final long MILLI = 1_000_000;

  private final Instant origin;
  private long lastReading;

  Relay(Instant origin) {
    this.origin = origin;
  }

  /** Returns whether the code that is reading the clock is to have no say in the schedule. */
  boolean isReadByAnOnlooker() {
    return false;
  }

  @Override
  public void handOverTo(ScheduledWorld next) {
    super.handOverTo(next);
    lastReading = 0;
  }

  /** On a real machine no two readings are the same to the microsecond, and tests rely on it. */
  @Override
  public long read() {
    if (isReadByAnOnlooker()) {
      return elapsed();
    }
    long nanos = super.read();
    lastReading = Math.min(Math.max(nanos, lastReading) + MICRO, nanos + MILLI - MICRO);
    return lastReading;
  }

  @Override
  public Instant origin() {
    return origin;
  }

  /** Another program would be free to change the user's files. The code that asked may go on. */
  @Override
  public Runnable keepPace(String outsider) {
    throw new JsError(JsError.Type.ERROR, "gyre test can neither steer nor undo " + outsider);
  }
}
