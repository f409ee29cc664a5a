package dev.gyre.trace.record;

import dev.gyre.node.engine.realm.Probe;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the program's stack, and records how it changes.
 *
 * <p>The true stack is always known. The recorded one follows it step by step until a callback has
 * used its share of steps. After that it catches up only when something is scheduled or printed, so
 * a long computation costs no memory, and the stack is still right wherever it matters.
 */
final class CallStack {
  private static final int STEPS_PER_CALLBACK = 2_000;
  private static final int STEPS_PER_TRACE = 1_000_000;
  private static final Event RETURNED = new Event.Returned();

  private final class Frame {
    final Probe.Code code;
    final Object activation;
    int entries = 1;
    int line;
    int recordedLine;
    boolean resuming;
    @Nullable OpenCall call;
    Event.@Nullable Listener listener;

    Frame(Probe.Code code, Object activation) {
      this.code = code;
      this.activation = activation;
      this.line = code.line();
    }

    Place place() {
      int source = sources.function(code).place().source();
      return new Place(source, call == null ? line : call.site.line());
    }
  }

  private static final class OpenCall {
    final Probe.Call site;
    final @Nullable OpenCall outer;
    @Nullable Origin origin;

    OpenCall(Probe.Call site, @Nullable OpenCall outer) {
      this.site = site;
      this.outer = outer;
    }
  }

  private final Consumer<Event> events;
  private final boolean isRecorded;
  private final Sources sources;
  private final List<Frame> frames = new ArrayList<>();

  /** How deep the recorded stack is, and how many of its frames are still on the true one. */
  private int recorded;

  private int shared;

  private int added;
  private int stepsInCallback;
  private int stepsInTrace;
  private boolean skipping;
  private @Nullable Frame lastLeft;

  /** Unless it {@code isRecorded}, the stack is only followed. */
  CallStack(Consumer<Event> events, Sources sources, boolean isRecorded) {
    this.sources = sources;
    this.events = events;
    this.isRecorded = isRecorded;
  }

  /** Records the stack as if none of it had been, and with a new share of steps. */
  void recordAnew() {
    recorded = 0;
    shared = 0;
    stepsInCallback = 0;
    stepsInTrace = 0;
    skipping = false;
    record();
  }

  /** Records an empty stack, as there is between two callbacks. */
  void clear() {
    if (!frames.isEmpty()) {
      frames.clear();
    }
    shared = 0;
    record();
    stepsInCallback = 0;
    skipping = false;
    lastLeft = null;
  }

  /**
   * Puts a function on the stack. A top level stays out of the trace until a statement runs, as
   * none does while a module is linked.
   *
   * @param resumesAt the line of the {@code await} that it goes on from, or 0
   */
  void enter(Probe.Code code, Object activation, int resumesAt, Event.@Nullable Listener listener) {
    Frame caller = top();
    if (caller != null && caller.activation == activation) {
      caller.entries++;
      return;
    }
    Frame frame = new Frame(code, activation);
    frame.listener = listener;
    if (resumesAt > 0) {
      frame.line = resumesAt;
      frame.resuming = true;
    }
    frames.add(frame);
    if (!code.topLevel() || frame.resuming) {
      step();
    }
  }

  /** A function that overflows the stack leaves without entering, so its frame is looked for. */
  void leave(Object activation) {
    for (int depth = frames.size() - 1; depth >= 0; depth--) {
      Frame frame = frames.get(depth);
      if (frame.activation == activation) {
        if (--frame.entries == 0) {
          frames.subList(depth, frames.size()).clear();
          shared = Math.min(shared, depth);
          lastLeft = frame.code.topLevel() && frame.recordedLine == 0 ? null : frame;
          if (!skipping) {
            recordReturns();
          }
        }
        return;
      }
    }
  }

  void reach(Probe.Statement statement) {
    Frame frame = top();
    if (frame == null) {
      return;
    }
    // To resume, the engine goes in again through each statement around the await.
    frame.resuming &= statement.line() <= frame.line && frame.line <= statement.endLine();
    if (!frame.resuming) {
      frame.line = statement.line();
      frame.call = null;
      step();
    }
  }

  /**
   * Goes back to the head of a loop, where {@code for await} waits without a statement of its own.
   */
  void returnTo(int loopLine) {
    Frame frame = top();
    if (frame != null) {
      frame.line = loopLine;
      frame.resuming = false;
    }
  }

  void openCall(Probe.Call call) {
    Frame frame = top();
    if (frame != null) {
      frame.call = new OpenCall(call, frame.call);
    }
  }

  void closeCall(Probe.Call call) {
    Frame frame = top();
    if (frame != null && frame.call != null && frame.call.site.equals(call)) {
      frame.call = frame.call.outer;
    }
  }

  boolean isEmpty() {
    return frames.isEmpty();
  }

  /** Returns the call that the program is in, or null if none of its code is on the stack. */
  @Nullable Origin origin() {
    Frame frame = top();
    if (frame == null) {
      return null;
    } else if (frame.call == null) {
      return new Origin(frame.place(), "");
    } else if (frame.call.origin == null) {
      frame.call.origin = new Origin(frame.place(), frame.call.site.callee());
    }
    return frame.call.origin;
  }

  /** Returns the line that runs, or else the last that ran in this callback. */
  @Nullable Place lastPlace() {
    Frame frame = frames.isEmpty() ? lastLeft : top();
    return frame == null ? null : frame.place();
  }

  private @Nullable Frame top() {
    return frames.isEmpty() ? null : frames.get(frames.size() - 1);
  }

  private void step() {
    if (skipping || !isRecorded) {
      return;
    }
    if (stepsInCallback >= STEPS_PER_CALLBACK || stepsInTrace >= STEPS_PER_TRACE) {
      skip();
      return;
    }
    int before = added;
    record();
    stepsInCallback += added - before;
    stepsInTrace += added - before;
  }

  private void add(Event event) {
    added++;
    events.accept(event);
  }

  /** Records no more steps in this callback. */
  void skip() {
    if (!skipping) {
      skipping = true;
      add(new Event.Skipped());
    }
  }

  /** Brings the recorded stack up to date. */
  void record() {
    if (!isRecorded) {
      return;
    }
    recordReturns();
    if (shared > 0) {
      Frame frame = frames.get(shared - 1);
      int line = frame.place().line();
      if (line != frame.recordedLine) {
        add(new Event.Reached(line));
        frame.recordedLine = line;
      }
    }
    while (shared < frames.size()) {
      Frame frame = frames.get(shared);
      Place place = frame.place();
      add(new Event.Called(sources.function(frame.code).name(), place, frame.listener));
      frame.recordedLine = place.line();
      recorded = ++shared;
    }
  }

  private void recordReturns() {
    for (; recorded > shared; recorded--) {
      add(RETURNED);
    }
  }
}
