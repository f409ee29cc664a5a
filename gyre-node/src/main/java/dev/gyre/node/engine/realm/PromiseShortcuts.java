package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.builtins.PromisePrototypeBuiltins.PromiseMethodNode;
import com.oracle.truffle.js.nodes.JavaScriptNode;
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
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.node.engine.shortcuts.Capability;

/**
 * {@code Promise.resolve} and {@code Promise.prototype.then}, without the function objects that the
 * standard describes but no program can see. GraalJS makes seven for {@code
 * Promise.resolve().then(f)} and keeps three until the job has run. Every case that could show them
 * is left to the engine's own nodes.
 */
final class PromiseShortcuts {
  private static final JSBuiltin RESOLVE = StandIns.declare("Promise", "resolve", 1, Resolve::new);
  private static final JSBuiltin THEN = StandIns.declare("Promise.prototype", "then", 2, Then::new);

  private PromiseShortcuts() {}

  static void install(JSRealm realm) {
    StandIns.put(realm, realm.getPromiseConstructor(), RESOLVE);
    StandIns.put(realm, realm.getPromisePrototype(), THEN);
  }

  /**
   * GraalJS puts a copy in each call site, which saves a call until the compiler has warmed up. A
   * site that needs the general case goes back to calling.
   */
  private abstract static class Shortcut extends PromiseMethodNode
      implements JSBuiltinNode.Inlineable, JSBuiltinNode.Inlined {
    final BranchProfile general = BranchProfile.create();

    Shortcut(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
    }

    abstract boolean applies(Object[] call);

    abstract Object call(Object[] call);

    @Override
    public final Object execute(VirtualFrame frame) {
      return call(frame.getArguments());
    }

    @Override
    public final Object callInlined(Object[] call) {
      if (!applies(call)) {
        throw rewriteToCall();
      }
      return call(call);
    }

    @Override
    public final JavaScriptNode[] getArguments() {
      return new JavaScriptNode[0];
    }

    final JSPromiseObject newPromise() {
      JSPromiseObject promise = JSPromise.create(getContext(), getRealm());
      getContext().notifyPromiseHook(PromiseHook.TYPE_INIT, promise);
      return promise;
    }
  }

  private static final class Resolve extends Shortcut {
    @Child private PromiseResolveNode resolve;

    Resolve(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
      resolve = PromiseResolveNode.create(context);
    }

    @Override
    public Inlined createInlined() {
      return new Resolve(getContext(), getBuiltin());
    }

    @Override
    boolean applies(Object[] call) {
      return JSArguments.getThisObject(call) == getRealm().getPromiseConstructor()
          && !(Arguments.at(call, 0) instanceof JSObject)
          && !PromiseWatch.isOn(getContext());
    }

    @Override
    Object call(Object[] call) {
      if (applies(call)) {
        JSPromiseObject promise = newPromise();
        promise.setPromiseResult(Arguments.at(call, 0));
        promise.setPromiseState(JSPromise.FULFILLED);
        return promise;
      }
      general.enter();
      if (!(JSArguments.getThisObject(call) instanceof JSObject constructor)) {
        throw Errors.createTypeError("PromiseResolve called on non-object");
      }
      return resolve.execute(constructor, Arguments.at(call, 0));
    }
  }

  private static final class Then extends Shortcut {
    private final BranchProfile shortcut = BranchProfile.create();
    private final CallTarget reactions;
    @Child private NewPromiseCapabilityNode capability;
    @Child private PerformPromiseThenNode then;

    Then(JSContext context, JSBuiltin builtin) {
      this(context, builtin, new Reaction.Body(context).getCallTarget());
    }

    private Then(JSContext context, JSBuiltin builtin, CallTarget reactions) {
      super(context, builtin);
      this.reactions = reactions;
      capability = new Capability(context);
      then = PerformPromiseThenNode.create(context);
    }

    @Override
    public Inlined createInlined() {
      return new Then(getContext(), getBuiltin(), reactions);
    }

    @Override
    boolean applies(Object[] call) {
      return JSArguments.getThisObject(call) instanceof JSPromiseObject promise
          && JSPromise.isFulfilled(promise)
          && Arguments.at(call, 0) instanceof JSFunctionObject
          && !PromiseWatch.isOn(getContext());
    }

    @Override
    Object call(Object[] call) {
      if (!(JSArguments.getThisObject(call) instanceof JSPromiseObject promise)) {
        general.enter();
        throw Errors.createTypeErrorIncompatibleReceiver(JSArguments.getThisObject(call));
      }
      Object constructor = speciesConstructor(promise);
      Object handler = Arguments.at(call, 0);
      if (constructor != getRealm().getPromiseConstructor() || !applies(call)) {
        general.enter();
        // This names the parent of the next promise.
        getContext().notifyPromiseHook(-1, promise);
        return then.execute(
            promise, handler, Arguments.at(call, 1), capability.execute(constructor));
      }
      shortcut.enter();
      JSPromiseObject result = newPromise();
      result.allocatePromiseReactions();
      var context = getRealm().getAgent().getAsyncContextMapping();
      enqueue(new Reaction(reactions, handler, promise.getPromiseResult(), result, context));
      return result;
    }

    @TruffleBoundary
    private static void enqueue(Reaction reaction) {
      Surroundings.of(((JSFunctionObject) reaction.handler()).getRealm()).add(reaction);
    }
  }
}
