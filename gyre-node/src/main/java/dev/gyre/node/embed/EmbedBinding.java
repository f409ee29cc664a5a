package dev.gyre.node.embed;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Callback;
import org.jspecify.annotations.Nullable;

/** What the JavaScript of an embedded runtime asks of its host. */
@Binding("embed")
final class EmbedBinding {
  private record Link(Bridge bridge, Settings settings, Runnable ready) {}

  private @Nullable Link link;

  void connect(Bridge bridge, Settings settings, Runnable ready) {
    link = new Link(bridge, settings, ready);
  }

  /** Tells the host that the program can take calls. */
  @Js
  void ready() {
    requireNonNull(link).ready().run();
  }

  @Js
  @Ts("Record<string, unknown>")
  Object globals() {
    return bridge().toJs(requireNonNull(link).settings().globals());
  }

  /** A program that has no host can still ask for a java: module. */
  @Js
  @Nullable
  @Ts("Record<string, unknown>")
  Object module(String name) {
    Object members = link == null ? null : link.settings().javaModules().get(name);
    return members == null ? null : bridge().toJs(members);
  }

  @Js
  void succeed(Call<?> call, Object value, Object holder) {
    bridge().succeed(call, value, holder);
  }

  @Js
  void fail(Call<?> call, Object error) {
    call.fail(bridge().toException(error));
  }

  /** Fails the call whose code is running. Returns false if that has ended, or there is none. */
  @Js
  boolean blame(Object error) {
    return bridge().runtime.workload.blame(bridge().errand(), bridge().toException(error));
  }

  /** Returns true if it will call {@code exit} once the runtime's other calls have ended. */
  @Js
  boolean putOffExit(int code, Callback exit) {
    return bridge().runtime.putOffExit(bridge().errand(), code, exit);
  }

  private Bridge bridge() {
    return requireNonNull(link).bridge();
  }
}
