package dev.gyre.node.engine.suspension;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The method of a call that suspends. The engine would save only its object, and look it up after
 * the arguments. Here the whole lookup is an operand, which the engine then saves.
 */
final class Callee extends JSTargetableNode {
  private record Found(Object receiver, Object function) {}

  private static final class Lookup extends JavaScriptNode {
    @Child private JSTargetableNode method;

    Lookup(JSTargetableNode method) {
      this.method = method;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Object owner = method.evaluateTarget(frame);
      Object receiver = evaluateReceiver(method.getTarget(), frame, owner);
      return new Found(receiver, method.executeWithTarget(frame, owner));
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new Lookup(cloneUninitialized(method, tags));
    }
  }

  @Child private JavaScriptNode found;
  private final @Nullable String text;

  /** It never runs. A stack trace finds the call's place from the end of its text. */
  private final JavaScriptNode owner;

  private Callee(JavaScriptNode found, @Nullable String text, JavaScriptNode owner) {
    this.found = found;
    this.text = text;
    this.owner = owner;
  }

  static Callee of(JSTargetableNode method) {
    JavaScriptNode owner = JSConstantNode.createUndefined();
    transferSourceSection(method.getTarget(), owner);
    Callee callee = new Callee(new Lookup(method), method.expressionToString(), owner);
    transferSourceSection(method, callee);
    return callee;
  }

  @Override
  public JavaScriptNode getTarget() {
    return owner;
  }

  @Override
  public Object evaluateTarget(VirtualFrame frame) {
    return ((Found) found.execute(frame)).receiver;
  }

  @Override
  public Object executeWithTarget(VirtualFrame frame, Object receiver) {
    return execute(frame);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return ((Found) found.execute(frame)).function;
  }

  @Override
  public @Nullable String expressionToString() {
    return text;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Callee(cloneUninitialized(found, tags), text, owner);
  }
}
