package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.control.TryCatchNode.GetErrorObjectNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.promise.CreateResolvingFunctionNode;
import com.oracle.truffle.js.nodes.promise.FulfillPromiseNode;
import com.oracle.truffle.js.nodes.promise.RejectPromiseNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.shortcuts.JobBody;

/**
 * The promise job of a {@code then} on a promise that was already fulfilled.
 *
 * @param body the call target of a {@link Body}
 * @param result the promise that {@code then} returned, which nothing else can settle
 */
record Reaction(
    CallTarget body, Object handler, Object value, JSPromiseObject result, AsyncContext context)
    implements Runnable {

  @Override
  public void run() {
    body.call(this);
  }

  /** Runs reactions as guest code, so that the compiler can see through to their handlers. */
  static final class Body extends JobBody {
    private final BranchProfile threw = BranchProfile.create();
    private final BranchProfile gaveObject = BranchProfile.create();
    @Child private JSFunctionCallNode callHandler = JSFunctionCallNode.createCall();
    @Child private JSFunctionCallNode callResolve = JSFunctionCallNode.createCall();
    @Child private CreateResolvingFunctionNode resolvers;
    @Child private FulfillPromiseNode fulfill;
    @Child private RejectPromiseNode reject;
    @Child private GetErrorObjectNode errorOf;

    Body(JSContext context) {
      super(context);
      resolvers = CreateResolvingFunctionNode.create(context);
      fulfill = FulfillPromiseNode.create(context);
      reject = RejectPromiseNode.create(context);
      errorOf = GetErrorObjectNode.create(context);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Reaction reaction = CompilerDirectives.castExact(frame.getArguments()[0], Reaction.class);
      Object outcome;
      try {
        outcome = callInContext(reaction);
      } catch (AbstractTruffleException thrown) {
        threw.enter();
        return reject.execute(reaction.result, errorOf.execute(thrown));
      }
      if (!(outcome instanceof JSObject)) {
        return fulfill.execute(reaction.result, outcome);
      }
      gaveObject.enter();
      Object resolve = resolvers.execute(reaction.result).getFirst();
      return callResolve.executeCall(
          JSArguments.createOneArg(Undefined.instance, resolve, outcome));
    }

    private Object callInContext(Reaction reaction) {
      JSAgent agent = JSRealm.get(this).getAgent();
      AsyncContext outer = agent.asyncContextSwap(reaction.context);
      try {
        return callHandler.executeCall(
            JSArguments.createOneArg(Undefined.instance, reaction.handler, reaction.value));
      } finally {
        agent.asyncContextSwap(outer);
      }
    }

    @Override
    protected JSDynamicObject promiseOf(Object job) {
      return ((Reaction) job).result;
    }
  }
}
