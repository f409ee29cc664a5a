package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript function to call later, in the async context in which it was handed over. Millions
 * may wait at once, so it holds nothing that it can look up.
 */
public final class Callback implements Runnable {
  private final AsyncContext context;
  private final Object function;
  private final Object receiver;
  private final Object[] arguments;

  Callback(JSRealm realm, Object function, Object receiver, Object... arguments) {
    this.context = realm.getAgent().getAsyncContextMapping();
    this.function = function;
    this.receiver = receiver;
    this.arguments = arguments;
  }

  @Override
  public void run() {
    invoke(arguments);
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

  Object function() {
    return function;
  }

  Object receiver() {
    return receiver;
  }
}
