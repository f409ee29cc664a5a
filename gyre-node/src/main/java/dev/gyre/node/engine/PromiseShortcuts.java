package dev.gyre.node.engine;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.builtins.PromisePrototypeBuiltins.PromiseMethodNode;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.BuiltinNodeFactory;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.nodes.promise.NewPromiseCapabilityNode;
import com.oracle.truffle.js.nodes.promise.PerformPromiseThenNode;
import com.oracle.truffle.js.nodes.promise.PromiseResolveNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.PromiseHook;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.loop.EventLoop;

/**
 * {@code Promise.resolve} and {@code Promise.prototype.then}, without the function objects that the
 * standard describes but no program can see. GraalJS makes seven for {@code
 * Promise.resolve().then(f)} and keeps three until the job has run. Every case that could show them
 * is left to the engine's own nodes.
 */
final class PromiseShortcuts {
  private static final JSBuiltin RESOLVE = builtin("Promise", "resolve", 1, Resolve::new);
  private static final JSBuiltin THEN = builtin("Promise.prototype", "then", 2, Then::new);

  private PromiseShortcuts() {}

  static void install(JSRealm realm, EventLoop loop) {
    replace(realm, realm.getPromiseConstructor(), RESOLVE, loop);
    replace(realm, realm.getPromisePrototype(), THEN, loop);
  }

  private static JSBuiltin builtin(String owner, String name, int length, BuiltinNodeFactory body) {
    int flags = JSAttributes.getDefaultNotEnumerable();
    return new JSBuiltin(Strings.constant(owner), Strings.constant(name), length, flags, body);
  }

  private static void replace(JSRealm realm, JSDynamicObject owner, JSBuiltin by, EventLoop loop) {
    JSObject.set(
        owner,
        by.getKey(),
        JSFunction.create(realm, by.createFunctionData(realm.getContext()), Closures.over(loop)));
  }

  private static Object argument(Object[] frame, int index) {
    return index < JSArguments.getUserArgumentCount(frame)
        ? JSArguments.getUserArgument(frame, index)
        : Undefined.instance;
  }

  private static JSPromiseObject newPromise(JSContext context, JSRealm realm) {
    JSPromiseObject promise = JSPromise.create(context, realm);
    context.notifyPromiseHook(PromiseHook.TYPE_INIT, promise);
    return promise;
  }

  private static final class Resolve extends JSBuiltinNode {
    private final BranchProfile general = BranchProfile.create();
    @Child private PromiseResolveNode resolve;

    Resolve(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
      resolve = PromiseResolveNode.create(context);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Object constructor = JSArguments.getThisObject(frame.getArguments());
      Object value = argument(frame.getArguments(), 0);
      JSRealm realm = getRealm();
      if (constructor == realm.getPromiseConstructor() && !(value instanceof JSObject)) {
        JSPromiseObject promise = newPromise(getContext(), realm);
        promise.setPromiseResult(value);
        promise.setPromiseState(JSPromise.FULFILLED);
        return promise;
      }
      general.enter();
      if (!(constructor instanceof JSObject)) {
        throw Errors.createTypeError("PromiseResolve called on non-object");
      }
      return resolve.execute(constructor, value);
    }

    @Override
    public JavaScriptNode[] getArguments() {
      return new JavaScriptNode[0];
    }
  }

  private static final class Then extends PromiseMethodNode {
    private final BranchProfile shortcut = BranchProfile.create();
    private final BranchProfile general = BranchProfile.create();
    private final CallTarget reactions;
    @Child private NewPromiseCapabilityNode capability;
    @Child private PerformPromiseThenNode then;

    Then(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
      reactions = new Reaction.Body(context).getCallTarget();
      capability = NewPromiseCapabilityNode.create(context);
      then = PerformPromiseThenNode.create(context);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Object[] call = frame.getArguments();
      if (!(JSArguments.getThisObject(call) instanceof JSPromiseObject promise)) {
        general.enter();
        throw Errors.createTypeErrorIncompatibleReceiver(JSArguments.getThisObject(call));
      }
      JSRealm realm = getRealm();
      Object constructor = speciesConstructor(promise);
      Object handler = argument(call, 0);
      if (constructor != realm.getPromiseConstructor()
          || !JSPromise.isFulfilled(promise)
          || !(handler instanceof JSFunctionObject)) {
        general.enter();
        return then.execute(promise, handler, argument(call, 1), capability.execute(constructor));
      }
      shortcut.enter();
      JSPromiseObject result = newPromise(getContext(), realm);
      result.allocatePromiseReactions();
      var context = realm.getAgent().getAsyncContextMapping();
      enqueue(
          (EventLoop) Closures.valueOf(call),
          new Reaction(reactions, handler, promise.getPromiseResult(), result, context));
      return result;
    }

    @TruffleBoundary
    private static void enqueue(EventLoop loop, Reaction reaction) {
      loop.queueMicrotask(reaction);
    }

    @Override
    public JavaScriptNode[] getArguments() {
      return new JavaScriptNode[0];
    }
  }
}
