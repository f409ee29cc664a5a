package dev.gyre.node.embed.local;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.engine.realm.Callback;
import org.jspecify.annotations.Nullable;

/** What the JavaScript of an embedded runtime asks of its host. */
@Binding("embed")
final class EmbedBinding {
  private record Ends(Bridge bridge, Runnable ready) {}

  private @Nullable Ends ends;

  void connect(Bridge bridge, Runnable ready) {
    ends = new Ends(bridge, ready);
  }

  /** Tells the host that the program can take calls. */
  @Js
  void ready() {
    requireNonNull(ends).ready().run();
  }

  @Js
  @Ts("Record<string, unknown>")
  Object globals() {
    return bridge().toJs(bridge().runner.setup.globals());
  }

  /** A program that has no host can still ask for a java: module. */
  @Js
  @Nullable
  @Ts("Record<string, unknown>")
  Object module(String name) {
    Object members = ends == null ? null : bridge().runner.setup.javaModules().get(name);
    return members == null ? null : bridge().toJs(members);
  }

  @Js
  long heapLimit() {
    return bridge().runner.setup.limits().heap();
  }

  /** Returns the most bits that a BigInt may have, or 0 for no limit. */
  @Js
  int bigIntBits() {
    return bridge().runner.setup.limits().bigIntBits();
  }

  @Js
  @Ts("Token<'Stores'>")
  Object loadingContext(Call<?> first) {
    return bridge().loadingContext(first);
  }

  /** Says that the module whose code is running has loaded, or failed to. */
  @Js
  void loaded() {
    bridge().runner.runningErrand().loadsUntil = null;
  }

  @Js
  @Ts("AbortSignal")
  Object signal() {
    return bridge().signal();
  }

  /** Aborts the signal of the call whose code is running. */
  @Js
  void abort() {
    bridge().abort(bridge().runner.runningErrand(), "AbortError");
  }

  @Js
  boolean hasEnded(Call<?> call) {
    return call.isDone();
  }

  @Js
  void succeed(Call<?> call, Object value, Object holder) {
    bridge().succeed(call, value, holder);
  }

  @Js
  void fail(Call<?> call, Object error) {
    if (!call.isDone()) {
      call.fail(bridge().toException(error));
    }
  }

  /** Fails the call whose code is running. Returns false if that has ended, or there is none. */
  @Js
  boolean blame(Object error) {
    LocalRunner runner = bridge().runner;
    return runner.blame(runner.runningErrand(), bridge().toException(error));
  }

  /** Returns true if it will call {@code exit} once the runtime's other calls have ended. */
  @Js
  boolean putOffExit(int code, Callback exit) {
    return bridge().runner.putOffExit(bridge().runner.runningErrand(), code, exit);
  }

  private Bridge bridge() {
    return requireNonNull(ends).bridge();
  }
}
