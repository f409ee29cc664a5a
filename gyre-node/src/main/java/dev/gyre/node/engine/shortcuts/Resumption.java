package dev.gyre.node.engine.shortcuts;

import static com.oracle.truffle.js.nodes.promise.AsyncRootNode.ASYNC_FRAME_INDEX;
import static com.oracle.truffle.js.nodes.promise.AsyncRootNode.CALL_TARGET_INDEX;
import static com.oracle.truffle.js.nodes.promise.AsyncRootNode.GENERATOR_OBJECT_OR_PROMISE_CAPABILITY_INDEX;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.IndirectCallNode;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.promise.AsyncRootNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Completion;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import org.jspecify.annotations.Nullable;

/** The promise job that goes on from an {@link Await}. */
public final class Resumption implements Runnable {
  private final CallTarget body;
  private final RootCallTarget function;
  private final Frame variables;
  private final Object owner;
  private final Object value;
  private final AsyncContext context;

  /**
   * @param body the call target of a {@link Body}
   * @param call what the engine keeps of a call that can be suspended
   */
  Resumption(CallTarget body, Object[] call, Object value, AsyncContext context) {
    this.body = body;
    this.function = (RootCallTarget) call[CALL_TARGET_INDEX];
    this.variables = (Frame) call[ASYNC_FRAME_INDEX];
    this.owner = call[GENERATOR_OBJECT_OR_PROMISE_CAPABILITY_INDEX];
    this.value = value;
    this.context = context;
  }

  /** Returns the root of the function that goes on. */
  public RootNode root() {
    return function.getRootNode();
  }

  public AsyncContext context() {
    return context;
  }

  @Override
  public void run() {
    body.call(this);
  }

  /** Its call is indirect, or the compiler would spend seconds on copies of async functions. */
  static final class Body extends JobBody {
    @Child private IndirectCallNode resume = IndirectCallNode.create();

    Body(JSContext context) {
      super(context);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Resumption job = CompilerDirectives.castExact(frame.getArguments()[0], Resumption.class);
      JSAgent agent = JSRealm.get(this).getAgent();
      AsyncContext outer = agent.asyncContextSwap(job.context);
      try {
        Completion result = Completion.forNormal(job.value);
        return resume.call(
            job.function, JSArguments.createResumeArguments(job.variables, job.owner, result));
      } finally {
        agent.asyncContextSwap(outer);
      }
    }

    @Override
    protected @Nullable JSDynamicObject promiseOf(Object job) {
      Resumption resumption = (Resumption) job;
      return resumption.function.getRootNode() instanceof AsyncRootNode root
          ? root.getAsyncFunctionPromise(resumption.variables, resumption.owner)
          : null;
    }
  }
}
