package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.object.PropertyGetter;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.nodes.promise.CreateResolvingFunctionNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JobCallback;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import dev.gyre.node.engine.realm.Purpose.Kind;
import dev.gyre.node.engine.shortcuts.Resumption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks inside the callbacks and promise jobs that the engine hands to the loop. */
final class Purposes {
  private static final HiddenKey REACTION = key(PromiseReactionJobNode.class, "REACTION_KEY");
  private static final HiddenKey THEN = key(CreateResolvingFunctionNode.class, "THEN_KEY");
  private static final HiddenKey RESUMES = key(AbstractAwaitNode.class, "ASYNC_TARGET");
  private static final Object ON_TIMEOUT = Strings.constant("_onTimeout");

  /** The engine's own handlers are told apart only by their classes. The first match counts. */
  private static final List<Map.Entry<String, Kind>> HANDLERS =
      List.of(
          Map.entry("PromiseFinallyRootNode", Kind.FINALLY),
          Map.entry("FinallyNode", Kind.AFTER_FINALLY),
          Map.entry("CreateResolvingFunctionNode", Kind.SETTLE),
          Map.entry("PerformPromiseA", Kind.COLLECT),
          Map.entry("GraalJSEvaluator", Kind.MODULE),
          Map.entry("ImportCallNode", Kind.MODULE),
          Map.entry("Async", Kind.ITERATE));

  private static final ClassValue<Optional<Kind>> KINDS =
      new ClassValue<>() {
        @Override
        protected Optional<Kind> computeValue(Class<?> type) {
          return HANDLERS.stream()
              .filter(known -> type.getName().contains(known.getKey()))
              .map(Map.Entry::getValue)
              .findFirst();
        }
      };

  private record Known(JSFunctionData body, Probe.@Nullable Code code) {}

  private final ProbedCode code;

  /** A ring asks about each callback, and most are of a few functions. */
  private final @Nullable Known[] recent = new Known[512];

  private @Nullable PropertyGetter onTimeout;

  Purposes(ProbedCode code) {
    this.code = code;
  }

  private static HiddenKey key(Class<?> owner, String name) {
    return (HiddenKey) PrivateFields.getStatic(owner, name);
  }

  Purpose of(Object callback) {
    if (callback instanceof Callback js) {
      return new Purpose(Kind.CALLBACK, codeOfCallback(js), null);
    }
    return ofOther(callback);
  }

  private Purpose ofOther(Object callback) {
    if (callback instanceof Reaction reaction) {
      return ofHandler(reaction.handler(), Kind.THEN, PromiseMarks.of(reaction.result()));
    } else if (callback instanceof Resumption job) {
      return new Purpose(Kind.AWAIT, code.function(job.root()), null);
    } else if (callback instanceof Promises.Job job) {
      if (JSObjectUtil.getHiddenProperty(job.function(), REACTION)
          instanceof PromiseReactionRecord reaction) {
        return ofReaction(reaction);
      } else if (JSObjectUtil.getHiddenProperty(job.function(), THEN) instanceof JobCallback then) {
        return new Purpose(Kind.ADOPT, codeOf(then.callback()), null);
      }
    }
    Object inner = callback instanceof CallsBack wrapper ? wrapper.callback() : callback;
    return new Purpose(
        Kind.CALLBACK, inner instanceof Callback js ? codeOfCallback(js) : null, null);
  }

  /** Returns the realm of the function that one of the engine's promise jobs will call. */
  static JSRealm realmOf(JSFunctionObject job) {
    return handlerOf(job) instanceof JobCallback known
            && known.callback() instanceof JSFunctionObject function
        ? function.getRealm()
        : job.getRealm();
  }

  /** Returns the async context that a tick or a promise job will run in, if it calls JavaScript. */
  static @Nullable AsyncContext contextOf(Object callback) {
    if (callback instanceof Callback js) {
      return js.context();
    } else if (callback instanceof Reaction reaction) {
      return reaction.context();
    } else if (callback instanceof Resumption job) {
      return job.context();
    }
    return callback instanceof Promises.Job job
            && handlerOf(job.function()) instanceof JobCallback known
        ? known.asyncContextSnapshot()
        : null;
  }

  private static @Nullable Object handlerOf(JSFunctionObject job) {
    return JSObjectUtil.getHiddenProperty(job, REACTION) instanceof PromiseReactionRecord reaction
        ? reaction.getHandler()
        : JSObjectUtil.getHiddenProperty(job, THEN);
  }

  /** A timer calls a method of its Timeout, which holds the program's function. */
  private Probe.@Nullable Code codeOfCallback(Callback callback) {
    Probe.Code direct = codeOf(callback.function());
    return direct == null
            && callback instanceof Callback.OfTask
            && callback.receiver() instanceof JSObject receiver
        ? codeOf(functionOf(receiver))
        : direct;
  }

  private @Nullable Object functionOf(JSObject timeout) {
    if (onTimeout == null || !onTimeout.accepts(timeout)) {
      onTimeout = timeout.getShape().makePropertyGetter(ON_TIMEOUT);
    }
    return onTimeout == null ? null : onTimeout.get(timeout);
  }

  private Purpose ofReaction(PromiseReactionRecord reaction) {
    PromiseCapabilityRecord result = reaction.getCapability();
    Object mark = result == null ? null : PromiseMarks.of(result.getPromise());
    if (reaction.getHandler() == null) {
      return new Purpose(reaction.isFulfill() ? Kind.PASS_VALUE : Kind.PASS_REJECTION, null, mark);
    }
    Kind kind = reaction.isFulfill() ? Kind.THEN : Kind.CATCH;
    return ofHandler(reaction.getHandler().callback(), kind, mark);
  }

  /** The kind holds for a handler of the program's own. */
  private Purpose ofHandler(Object handler, Kind kind, @Nullable Object mark) {
    if (handler instanceof JSFunctionObject function) {
      if (JSObjectUtil.getHiddenProperty(function, RESUMES) instanceof RootCallTarget resumed) {
        return new Purpose(Kind.AWAIT, code.function(resumed.getRootNode()), mark);
      }
      Optional<Kind> engines = KINDS.get(rootOf(function).getClass());
      if (engines.isPresent()) {
        return new Purpose(engines.get(), null, mark);
      }
    }
    return new Purpose(kind, codeOf(handler), mark);
  }

  private Probe.@Nullable Code codeOf(@Nullable Object value) {
    JSFunctionObject function = unbound(value);
    if (function == null) {
      return null;
    }
    JSFunctionData body = function.getFunctionData();
    int slot = System.identityHashCode(body) & (recent.length - 1);
    Known known = recent[slot];
    if (known == null || known.body() != body) {
      known = new Known(body, code.function(rootOf(function)));
      recent[slot] = known;
    }
    return known.code();
  }

  static @Nullable JSFunctionObject unbound(@Nullable Object value) {
    Object target = value;
    while (target instanceof JSFunctionObject.Bound bound) {
      target = bound.getBoundTargetFunction();
    }
    return target instanceof JSFunctionObject function ? function : null;
  }

  static RootNode rootOf(JSFunctionObject function) {
    return ((RootCallTarget) JSFunction.getCallTarget(function)).getRootNode();
  }

  static String summarize(Object thrown) {
    if (thrown instanceof JSErrorObject error) {
      Object name = dataProperty(error, "name");
      Object message = dataProperty(error, "message");
      String head = Strings.isTString(name) ? String.valueOf(name) : "Error";
      String text = Strings.isTString(message) ? String.valueOf(message) : "";
      return text.isEmpty() ? head : head + ": " + text;
    }
    return JSRuntime.safeToString(thrown).toString();
  }

  static @Nullable Object dataProperty(JSObject object, String name) {
    return JSRuntime.getDataProperty(object, Strings.fromJavaString(name));
  }
}
