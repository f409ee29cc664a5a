package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript function to call later, in the async context in which it was handed over. Millions
 * may wait at once, so it holds nothing that it can look up.
 */
public sealed class Callback implements Runnable {
  /** One that {@link #run} passes arguments to. */
  static final class WithArguments extends Callback {
    private final Object[] arguments;

    WithArguments(JSRealm realm, Object function, Object receiver, Object... arguments) {
      super(realm, function, receiver);
      this.arguments = arguments;
    }

    @Override
    public void run() {
      super.invoke(arguments);
    }
  }

  /** One that is also the token of its own task, which saves a timer a tenth of its heap. */
  static final class OfTask extends Callback implements Values.Token {
    private final Object task;

    OfTask(JSRealm realm, Object function, Object receiver, Function<Callback, Object> schedule) {
      super(realm, function, receiver);
      this.task = schedule.apply(this);
    }

    @Override
    public Object value() {
      return task;
    }
  }

  private final AsyncContext context;
  private final Object function;
  private final Object receiver;

  Callback(JSRealm realm, Object function, Object receiver) {
    this.context = realm.getAgent().getAsyncContextMapping();
    this.function = function;
    this.receiver = receiver;
  }

  public static Callback of(Realm realm, Object function, Object receiver, Object... arguments) {
    return arguments.length == 0
        ? new Callback(realm.js(), function, receiver)
        : new WithArguments(realm.js(), function, receiver, arguments);
  }

  /** Hands {@code schedule} a callback, and returns its result as a token. */
  public static Object scheduled(
      Realm realm, Object function, Object receiver, Function<Callback, Object> schedule) {
    return new OfTask(realm.js(), function, receiver, schedule);
  }

  @Override
  public void run() {
    invoke(JSArguments.EMPTY_ARGUMENTS_ARRAY);
  }

  /** Calls the function with these arguments, converted as {@link Realm#toJs} says. */
  public void call(@Nullable Object... values) {
    invoke(Values.allToJs(realm(), values));
  }

  /** A throw leaves the context in place, for the listeners of uncaughtException. */
  private void invoke(Object[] values) {
    JSAgent agent = realm().getAgent();
    AsyncContext outer = agent.asyncContextSwap(context);
    if (!(function instanceof JSFunctionObject)) {
      JSRuntime.call(function, receiver, values);
    } else if (values.length == 0) {
      JSFunction.call(JSArguments.createZeroArg(receiver, function));
    } else {
      JSFunction.call(JSArguments.create(receiver, function, values));
    }
    agent.asyncContextSwap(outer);
  }

  private JSRealm realm() {
    return function instanceof JSFunctionObject known ? known.getRealm() : JSRealm.get(null);
  }

  public Object function() {
    return function;
  }

  AsyncContext context() {
    return context;
  }

  Object receiver() {
    return receiver;
  }
}
