package dev.gyre.node.embed.local;

import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.embed.calls.Request;
import dev.gyre.node.embed.calls.Request.Verb;
import dev.gyre.node.engine.realm.ContextToken;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.Misfit;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.hooks.ContextBinding;
import dev.gyre.node.kernel.Host;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Carries calls across, each in an async context of its own. Only the loop's thread may use it. */
final class Bridge {
  /** A module may take this long to load, or else as long as its first call may. */
  private static final Duration LOADING = Duration.ofSeconds(30);

  private static final int MOST_NAMES = 1000;

  /** What Java keeps alive, which counts as the runtime's memory. */
  final Set<Held> held = Collections.newSetFromMap(new WeakHashMap<>());

  final LocalRunner runner;
  final Host host;
  final ContextToken<Errand> errands;

  private final Realm realm;
  private final ToJs toJs;
  private final Object folder;
  private final Map<String, Object> names = new HashMap<>();
  private @Nullable Object useExport;

  /**
   * Makes a bridge.
   *
   * @param folder where modules are looked for
   */
  Bridge(LocalRunner runner, Host host, String folder) {
    this.runner = runner;
    this.host = host;
    this.realm = host.realm();
    this.errands = new ContextToken<>(host.binding(ContextBinding.class).slot(), Errand.class);
    this.toJs = new ToJs(this);
    this.folder = realm.toJs(folder);
  }

  /** Returns the errand that a call is a further step of. */
  static Optional<Errand> errandOf(Call<?> call) {
    return call.request.target() instanceof Ref ref
        ? Optional.ofNullable(((Held) ref.target()).errand)
        : Optional.empty();
  }

  void start(Call<?> call, Errand errand) {
    Request request = call.request;
    if (request.verb() == Verb.PING) {
      call.succeed(null);
    } else if (request.verb() == Verb.NEXT || request.verb() == Verb.CANCEL) {
      step(call, (Held) ((Ref) request.target()).target(), errand);
    } else {
      errands.runIn(errands.contextOf(errand), () -> guard(call, () -> begin(call, request)));
    }
  }

  private void begin(Call<?> call, Request request) {
    Object verb = name(request.verb().name());
    Object arguments = toJs(request.arguments());
    if (!(request.target() instanceof Ref ref)) {
      useExport = useExport == null ? function("host", "useExport") : useExport;
      Object specifier = name((String) request.target());
      realm.call(useExport, null, call, verb, name(request.name()), arguments, folder, specifier);
    } else if (request.verb() == Verb.RELEASE) {
      ((Held) ref.target()).value = null;
      call.succeed(null);
    } else {
      Object receiver = ((Held) ref.target()).companion;
      help("host", "useValue", call, verb, request.name(), arguments, valueOf(ref), receiver);
    }
  }

  /** The engine looks a string up much faster when it has seen the very same one before. */
  private Object name(String text) {
    if (names.size() > MOST_NAMES) {
      names.clear();
    }
    return names.computeIfAbsent(text, realm::toJs);
  }

  /** Each step of a stream goes on in the async context that the last one left. */
  private void step(Call<?> call, Held cursor, Errand errand) {
    boolean goesOn = call.request.verb() == Verb.NEXT;
    RuntimeException fault = errand.fault;
    if (goesOn && fault != null) {
      call.fail(fault);
      return;
    } else if (!goesOn) {
      runner.workload.streams.remove(cursor);
    }
    Runnable step = () -> help("host", "step", call, cursor.value, goesOn, cursor.isWholeResult);
    cursor.companion = errands.runIn(Objects.requireNonNull(cursor.companion), step);
  }

  /** Returns the errand of the code that is running. Code that no call began is one of its own. */
  Errand errand() {
    Errand running = errands.current();
    return running == null ? runner.newErrand(null) : running;
  }

  /** Returns what Java is given of a value that stays here. */
  Object lend(Ref.Kind kind, Held value) {
    held.add(value);
    return runner.link.dress().apply(new Ref(runner, kind, value));
  }

  Object valueOf(Ref ref) {
    Object value = ((Held) ref.target()).value;
    if (value == null) {
      throw new JsError(JsError.Type.ERROR, "This JsObject was closed.")
          .with("code", "ERR_INVALID_STATE");
    }
    return value;
  }

  /** Returns the context in which to load a module, which belongs to no one call. */
  Object loadingContext(Call<?> first) {
    Errand errand = runner.newErrand(null);
    errand.loadsUntil = System.nanoTime() + Math.max(LOADING.toNanos(), first.timeLeft().toNanos());
    return errands.contextOf(errand);
  }

  /** Returns the AbortSignal of the call whose code is running. */
  Object signal() {
    Errand errand = runner.runningErrand();
    if (errand.controller == null) {
      errand.controller = help("host", "newController", errand.abortedBy);
    }
    return realm.get(errand.controller, "signal");
  }

  /** Aborts an errand's signal with a DOMException of this name. */
  void abort(Errand errand, String name) {
    errand.abortedBy = errand.abortedBy == null ? name : errand.abortedBy;
    if (errand.controller != null) {
      errands.runIn(
          errands.contextOf(errand), () -> help("host", "abort", errand.controller, name));
    }
  }

  /** Throws an error into the JavaScript that is running. */
  Object raise(JsException error) {
    return help("values", "raise", toJs(error));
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
    guard(
        call, () -> call.succeed(new ToJava(this).copyResult(value, holder, call.request.keeps())));
  }

  /** Fails the call if a value cannot cross. */
  private void guard(Call<?> call, Runnable crossing) {
    try {
      crossing.run();
    } catch (Misfit misfit) {
      call.fail(toException(realm.toJs(misfit.forJs("result"))));
    } catch (JsError refusal) {
      call.fail(toException(realm.toJs(refusal)));
    } catch (RuntimeException | StackOverflowError failure) {
      Thrown thrown = Thrown.of(failure);
      if (thrown == null) {
        throw failure;
      }
      call.fail(toException(thrown.value()));
    }
  }

  JsException toException(Object error) {
    return new ToJava(this).toException(error);
  }

  /** Converts a copy. */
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
