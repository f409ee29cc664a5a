package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the promise job that is its one argument, and gives a stack trace its "at async" lines. It
 * is no JavaScriptRootNode, because GraalJS would not ask one for those.
 */
public abstract class JobBody extends RootNode {
  protected JobBody(JSContext context) {
    super(context.getLanguage());
  }

  /** Returns the promise through which others wait for {@code job}, if there is one. */
  protected abstract @Nullable JSDynamicObject promiseOf(Object job);

  @Override
  public final boolean isInternal() {
    return true;
  }

  @Override
  public final boolean isCaptureFramesForTrace(boolean compiledFrame) {
    return true;
  }

  @Override
  protected final List<TruffleStackTraceElement> findAsynchronousFrames(Frame frame) {
    return AbstractAwaitNode.findAsyncStackFramesFromPromise(promiseOf(frame.getArguments()[0]));
  }
}
