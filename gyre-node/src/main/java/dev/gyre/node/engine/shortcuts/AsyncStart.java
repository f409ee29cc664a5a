package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.GetAsyncIteratorNode;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gets the iterator of a {@code for await}, or of an async {@code yield*}. Once the engine's node
 * has met an array, Graal cannot compile it, and the whole function would stay interpreted.
 */
final class AsyncStart extends GetAsyncIteratorNode {
  @Child private GetAsyncIteratorNode general = GetAsyncIteratorNode.create();

  /** A {@code yield*} evaluates its operand itself. */
  AsyncStart(@Nullable JavaScriptNode operand) {
    super(operand);
  }

  @Override
  public IteratorRecord execute(VirtualFrame frame) {
    return execute(objectNode.execute(frame));
  }

  @Override
  @TruffleBoundary(transferToInterpreterOnException = false)
  public IteratorRecord execute(Object iterable) {
    return general.execute(iterable);
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new AsyncStart(cloneUninitialized(objectNode, tags));
  }
}
