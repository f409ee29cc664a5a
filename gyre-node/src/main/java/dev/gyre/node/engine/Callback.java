package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import org.jspecify.annotations.Nullable;

/** A JavaScript function to call later, in the async context in which it was handed over. */
public final class Callback implements Runnable {
  private final JSRealm realm;
  private final AsyncContext context;

  /** In the layout of a GraalJS frame: the receiver, the function, then the arguments. */
  private final Object[] frame;

  Callback(JSRealm realm, Object[] frame) {
    this.realm = realm;
    this.context = realm.getAgent().getAsyncContextMapping();
    this.frame = frame;
  }

  @Override
  public void run() {
    invoke(frame);
  }

  /** Calls the function with these arguments, converted as {@link Realm#toJs} says. */
  public void call(@Nullable Object... arguments) {
    Object[] call = JSArguments.createInitial(receiver(), function(), arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      JSArguments.setUserArgument(call, i, Values.toJs(realm, arguments[i]));
    }
    invoke(call);
  }

  /** A throw leaves the context in place, for the listeners of uncaughtException. */
  private void invoke(Object[] call) {
    JSAgent agent = realm.getAgent();
    AsyncContext outer = agent.asyncContextSwap(context);
    if (function() instanceof JSFunctionObject) {
      JSFunction.call(call);
    } else {
      JSRuntime.call(function(), receiver(), JSArguments.extractUserArguments(call));
    }
    agent.asyncContextSwap(outer);
  }

  Object function() {
    return JSArguments.getFunctionObject(frame);
  }

  Object receiver() {
    return JSArguments.getThisObject(frame);
  }
}
