package dev.gyre.node.embed;

import dev.gyre.node.engine.realm.ContextToken;
import dev.gyre.node.engine.realm.Misfit;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.hooks.ContextBinding;
import dev.gyre.node.kernel.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries calls across, each in an async context of its own. Only the loop's thread may use it. */
final class Bridge {
  final JsRuntime runtime;
  final Host host;
  final ContextToken<Errand> errands;

  private final Realm realm;
  private final ToJs toJs;
  private final Object folder;
  private @Nullable Object useExport;

  /**
   * Makes a bridge.
   *
   * @param folder where modules are looked for
   */
  Bridge(JsRuntime runtime, Host host, String folder) {
    this.runtime = runtime;
    this.host = host;
    this.realm = host.realm();
    this.errands =
        new ContextToken<>(realm, host.binding(ContextBinding.class).slot(), Errand.class);
    this.toJs = new ToJs(this);
    this.folder = realm.toJs(folder);
  }

  void useExport(Call<?> call, String specifier, String name, @Nullable List<?> arguments) {
    Object use = useExport == null ? function("host", "useExport") : useExport;
    useExport = use;
    begin(
        call,
        () ->
            realm.call(
                use,
                null,
                call,
                folder,
                specifier,
                name,
                arguments == null ? null : toJs(arguments)));
  }

  void callFunction(Call<?> call, JsFunction callee, List<?> arguments) {
    begin(
        call,
        () ->
            help("host", "callFunction", call, callee.function, callee.receiver, toJs(arguments)));
  }

  private void begin(Call<?> call, Runnable work) {
    errands.runIn(errands.contextOf(call.errand), work);
  }

  /** Returns the errand of the code that is running. Code that no call began is one of its own. */
  Errand errand() {
    Errand running = errands.current();
    return running == null ? new Errand() : running;
  }

  /**
   * Answers a call.
   *
   * @param holder what {@code this} is to be, should the value be a function
   */
  void succeed(Call<?> call, Object value, Object holder) {
    if (call.isDone()) {
      return;
    }
    Object copy;
    try {
      copy = new ToJava(this).copy(value, holder);
    } catch (Misfit misfit) {
      call.fail(toException(realm.toJs(misfit.forJs("result"))));
      return;
    } catch (RuntimeException | StackOverflowError failure) {
      Thrown thrown = Thrown.of(failure);
      if (thrown == null) {
        throw failure;
      }
      call.fail(toException(thrown.value()));
      return;
    }
    call.succeed(copy);
  }

  JsException toException(Object error) {
    return new ToJava(this).toException(error);
  }

  /** Converts what {@link JavaValues} made. */
  Object toJs(@Nullable Object copy) {
    return toJs.convert(copy);
  }

  /** Calls a function of {@code embed}. */
  Object help(String file, String name, @Nullable Object... arguments) {
    return realm.call(function(file, name), null, arguments);
  }

  Object function(String file, String name) {
    return realm.get(host.require("embed/" + file), name);
  }
}
