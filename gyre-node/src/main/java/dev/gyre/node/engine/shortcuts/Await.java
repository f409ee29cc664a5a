package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.GetPrototypeNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.control.AwaitNode;
import com.oracle.truffle.js.nodes.control.YieldException;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code await} of a primitive or a fulfilled promise: one job, without the promises and functions
 * that the standard describes. A trace or a search has a hook that must hear of those, and so takes
 * the engine's way.
 */
final class Await extends AwaitNode {
  private static final int RUNNING = 0;
  private static final int SUSPENDED = 1;

  private final BranchProfile shortcut = BranchProfile.create();
  private final BranchProfile general = BranchProfile.create();
  private final CallTarget resumptions;
  @Child private @Nullable GetPrototypeNode prototypeOf;
  @Child private @Nullable DynamicObjectLibrary properties;

  Await(
      JSContext context,
      int stateSlot,
      JavaScriptNode operand,
      JSReadFrameSlotNode readCall,
      JSReadFrameSlotNode readResult,
      CallTarget resumptions) {
    super(context, stateSlot, operand, readCall, readResult, null);
    this.resumptions = resumptions;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    if (getStateAsInt(frame, stateSlot) != RUNNING) {
      setStateAsInt(frame, stateSlot, RUNNING);
      return resumeAwait(frame);
    }
    Object operand = expression.execute(frame);
    setStateAsInt(frame, stateSlot, SUSPENDED);
    JSRealm realm = getRealm();
    Object value = context.hasPromiseHook() ? null : valueIfKnown(operand, realm);
    if (value == null || !(realm.getEmbedderData() instanceof PromiseQueue queue)) {
      general.enter();
      return suspendAwait(frame, operand);
    }
    shortcut.enter();
    Object[] call = (Object[]) readAsyncContextNode.execute(frame);
    add(queue, new Resumption(resumptions, call, value, realm.getAgent().getAsyncContextMapping()));
    throw YieldException.AWAIT_NULL;
  }

  private @Nullable Object valueIfKnown(Object operand, JSRealm realm) {
    if (!(operand instanceof JSObject)) {
      return operand;
    }
    return operand instanceof JSPromiseObject promise
            && JSPromise.isFulfilled(promise)
            && isPlain(promise, realm)
        ? promise.getPromiseResult()
        : null;
  }

  /** Finds whether its {@code constructor} is {@code Promise}, without running a getter. */
  private boolean isPlain(JSPromiseObject promise, JSRealm realm) {
    if (prototypeOf == null || properties == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      prototypeOf = insert(GetPrototypeNode.create());
      properties = insert(DynamicObjectLibrary.getFactory().createDispatched(2));
    }
    return promise.getShape().getPropertyCount() == 0
        && prototypeOf.execute(promise) == realm.getPromisePrototype()
        && properties.getOrDefault(realm.getPromisePrototype(), JSObject.CONSTRUCTOR, null)
            == realm.getPromiseConstructor();
  }

  @TruffleBoundary
  private static void add(PromiseQueue queue, Resumption job) {
    queue.add(job);
  }

  /** A trace follows it as it does a call, since its statement may begin only after it. */
  @Override
  public boolean hasTag(Class<? extends Tag> tag) {
    return tag == StandardTags.CallTag.class || super.hasTag(tag);
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Await(
        context,
        stateSlot,
        cloneUninitialized(expression, tags),
        cloneUninitialized(readAsyncContextNode, tags),
        cloneUninitialized(readAsyncResultNode, tags),
        resumptions);
  }
}
