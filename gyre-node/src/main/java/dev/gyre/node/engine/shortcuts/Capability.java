package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.promise.CreateResolvingFunctionNode;
import com.oracle.truffle.js.nodes.promise.NewPromiseCapabilityNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.PromiseHook;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;

/**
 * Makes a promise and the two functions that settle it. For the realm's own {@code Promise}, no
 * program can tell that the constructor and an executor were not called.
 */
public final class Capability extends NewPromiseCapabilityNode {
  private final JSContext context;
  private final BranchProfile general = BranchProfile.create();
  @Child private CreateResolvingFunctionNode resolvers;

  public Capability(JSContext context) {
    super(context);
    this.context = context;
    resolvers = CreateResolvingFunctionNode.create(context);
  }

  /** Puts one in the place of the engine's, and returns the async function's body. */
  static JavaScriptNode into(JavaScriptNode body, JSContext context) {
    return Parts.replace(body, NewPromiseCapabilityNode.class, new Capability(context));
  }

  @Override
  public PromiseCapabilityRecord execute(Object constructor) {
    if (constructor != getRealm().getPromiseConstructor()) {
      general.enter();
      return super.execute(constructor);
    }
    JSPromiseObject promise = JSPromise.create(context, getRealm());
    promise.allocatePromiseReactions();
    context.notifyPromiseHook(PromiseHook.TYPE_INIT, promise);
    var settlers = resolvers.execute(promise);
    return PromiseCapabilityRecord.create(promise, settlers.getFirst(), settlers.getSecond());
  }
}
