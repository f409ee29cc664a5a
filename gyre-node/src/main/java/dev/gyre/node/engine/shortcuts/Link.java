package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode.JSConstantStringNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A built-in's {@code require('name')} or {@code binding('name')}. Many are inside functions, so
 * that a file loads on first use. Each gives the same value every time, and this keeps it as a
 * constant. That suits only an engine whose code serves one agent.
 */
final class Link extends JSFunctionCallNode {
  private static final Set<String> LINKERS = Set.of("require", "binding");

  private final Object name;
  @Child private JavaScriptNode linker;
  @CompilationFinal private @Nullable Object asked;
  @CompilationFinal private Object answer = Undefined.instance;

  private Link(JavaScriptNode linker, Object name) {
    super((byte) 0);
    this.linker = linker;
    this.name = name;
  }

  /** Returns null for any other call. */
  static @Nullable Link of(JavaScriptNode function, JavaScriptNode[] arguments) {
    return arguments.length == 1
            && arguments[0] instanceof JSConstantStringNode name
            && function instanceof JSReadFrameSlotNode variable
            && LINKERS.contains(variable.getIdentifier().toString())
            && name.hasSourceSection()
            && name.getSourceSection().getSource().getName().startsWith("node:")
        ? new Link(function, name.getValue())
        : null;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object function = linker.execute(frame);
    if (function != asked) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      answer = executeCall(JSArguments.createOneArg(Undefined.instance, function, name));
      asked = function;
    }
    return answer;
  }

  @Override
  public @Nullable JavaScriptNode getTarget() {
    return null;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Link(cloneUninitialized(linker, tags), name);
  }
}
