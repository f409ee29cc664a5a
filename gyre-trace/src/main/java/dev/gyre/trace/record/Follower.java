package dev.gyre.trace.record;

import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Event;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the program's own code for a {@link Recording}: its stack, its throws and its promises.
 */
final class Follower implements Probe.Listener {
  private static final int HURRY_AFTER_STATEMENTS = 100_000;

  final Probe probe;
  final Faults faults;
  final Pending pending = new Pending();

  private final Recording recording;
  private final CallStack stack;
  private final Sources sources;

  /** Whether the callback that runs has entered any of the program's functions. */
  private boolean hasEntered;

  Follower(
      Recording recording, Host host, Predicate<String> watched, CallStack stack, Sources sources) {
    this.recording = recording;
    this.stack = stack;
    this.sources = sources;
    probe = new Probe(host.realm(), watched, this);
    faults = new Faults(probe.thrown(), sources);
    host.onClose(probe::close);
  }

  void callbackBegins() {
    probe.hurry(false);
    hasEntered = false;
  }

  @Override
  public void entered(Probe.Code code, Object activation) {
    faults.goOn();
    Scheduled callback = recording.running();
    boolean isFirst = callback != null && !hasEntered;
    hasEntered = true;
    int resumesAt = 0;
    Event.Listener listener = null;
    if (isFirst && callback != null && callback.isDirect) {
      boolean resumes = callback.is(Kind.AWAIT) && callback.origin != null;
      resumesAt = resumes && callback.origin != null ? callback.origin.place.line() : 0;
    } else if (stack.isEmpty() && !code.topLevel()) {
      Probe.Handover handover = probe.handoverOf(activation);
      if (handover != null && handover.mark() instanceof Origin added) {
        listener = new Event.Listener(handover.event(), added.place);
      }
      if (isFirst && callback != null && !callback.is(Kind.MAIN)) {
        callback.function = sources.function(code);
        callback.listener = listener;
      }
    }
    stack.enter(code, activation, resumesAt, listener);
  }

  @Override
  public void left(Object activation) {
    stack.leave(activation);
  }

  @Override
  public void reached(Probe.Statement statement, int times) {
    faults.goOn();
    stack.reach(statement);
    if (recording.count(times) > HURRY_AFTER_STATEMENTS) {
      stack.skip();
      probe.hurry(true);
    }
  }

  @Override
  public void finished(Probe.Statement statement) {
    stack.returnTo(statement.loopLine());
  }

  @Override
  public void calling(Probe.Call call) {
    faults.goOn();
    stack.openCall(call);
  }

  @Override
  public void called(Probe.Call call) {
    stack.closeCall(call);
  }

  @Override
  public void threw(Object identity, boolean byThrow) {
    faults.threw(identity, byThrow, stack.lastPlace());
    recording.unwinding(identity);
  }

  @Override
  public @Nullable Origin markCall() {
    return stack.origin();
  }

  @Override
  public Pending.@Nullable Mark markPromise() {
    return pending.mark(recording.origin());
  }

  @Override
  public void gotPending(Object mark) {
    Origin call = stack.origin();
    if (call != null) {
      pending.got((Pending.Mark) mark, call);
    }
  }

  @Override
  public void awaits() {
    pending.awaited();
  }

  @Override
  public void resolved(Object mark) {
    pending.settle((Pending.Mark) mark);
  }

  @Override
  public void rejected(Object error) {
    recording.rejected(error);
  }
}
