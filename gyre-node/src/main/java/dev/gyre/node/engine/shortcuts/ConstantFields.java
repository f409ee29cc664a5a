package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.control.ReturnNode.TerminalPositionReturnNode;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives an instance its fields. The engine makes a function of each initializer, even of {@code
 * count = 0}, to call for each instance and to compile. After the first instance, each call that
 * gives a literal is replaced by the literal.
 */
final class ConstantFields extends JavaScriptNode {
  private static final String INITIALIZER = ":initializer";

  @Child private JavaScriptNode fields;
  @CompilationFinal private boolean hasRun;

  ConstantFields(JavaScriptNode fields) {
    this.fields = fields;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object instance = fields.execute(frame);
    if (!hasRun) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      hasRun = true;
      for (Node field : fields.getChildren()) {
        if (field.getClass().getSimpleName().equals("InitializeFieldOrAccessorNode")) {
          fold(field);
        }
      }
    }
    return instance;
  }

  private static void fold(Node field) {
    for (Node child : field.getChildren()) {
      Object value = child instanceof JSFunctionCallNode ? literalOf(child) : null;
      if (value != null) {
        child.replace(new Literal(value));
      }
    }
  }

  private static @Nullable Object literalOf(Node call) {
    DirectCallNode direct = NodeUtil.findFirstNodeInstance(call, DirectCallNode.class);
    RootNode root = direct == null ? null : direct.getCurrentRootNode();
    return root instanceof FunctionRootNode function
            && INITIALIZER.equals(function.getName())
            && function.getBody() instanceof FunctionBodyNode body
            && body.getBody() instanceof TerminalPositionReturnNode result
            && result.getChildren().iterator().next() instanceof JSConstantNode literal
        ? literal.getValue()
        : null;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new ConstantFields(cloneUninitialized(fields, tags));
  }

  private static final class Literal extends JSFunctionCallNode {
    private final Object value;

    Literal(Object value) {
      super((byte) 0);
      this.value = value;
    }

    @Override
    public Object executeCall(Object[] arguments) {
      return value;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return value;
    }

    @Override
    public @Nullable JavaScriptNode getTarget() {
      return null;
    }

    @Override
    protected @Nullable Object getPropertyKey() {
      return null;
    }
  }
}
