package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.access.RequireObjectCoercibleNode.RequireObjectCoercibleWrapperNode;
import com.oracle.truffle.js.nodes.access.WriteNode;
import com.oracle.truffle.js.nodes.arguments.AccessIndexedArgumentNode;
import com.oracle.truffle.js.nodes.control.IfNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reading or destructuring null or undefined. */
final class Reads {
  private Reads() {}

  static @Nullable String reword(Fault fault) {
    String[] parts = fault.match("Cannot read property '%' of undefined");
    if (parts != null) {
      return ofProperty(fault, parts[0], "undefined");
    }
    parts = fault.match("Cannot read property '%' of null");
    if (parts != null) {
      return ofProperty(fault, parts[0], "null");
    }
    parts = fault.match("Cannot convert undefined or null to object: %");
    Node location = fault.exception().getLocation();
    if (parts == null || location == null) {
      return null;
    }
    if (location.getParent() instanceof RequireObjectCoercibleWrapperNode pattern) {
      String source = source(Operands.of(pattern).get(0), parts[0]);
      return source == null ? null : cannotDestructure("", source, parts[0]);
    }
    ReadElementNode read = fault.within(ReadElementNode.class);
    Object key = read == null ? null : Operands.valueOf(read.getElement(), fault.frame());
    return key == null ? null : cannotRead(Shown.value(key), parts[0]);
  }

  private static String ofProperty(Fault fault, String key, String value) {
    // The reads that a pattern stands for are not in the program's text.
    JSTargetableNode read = fault.within(JSTargetableNode.class);
    boolean isPattern =
        (read instanceof PropertyNode || read instanceof ReadElementNode)
            && Spelling.codeOf(read).isEmpty()
            && read.getParent() instanceof WriteNode;
    String source = read != null && isPattern ? source(read.getTarget(), value) : null;
    if (source == null) {
      return cannotRead(key, value);
    }
    boolean isComputed =
        read instanceof ReadElementNode element
            && !(Operands.origin(element.getElement()) instanceof JSConstantNode);
    return cannotDestructure(isComputed ? "" : "property '" + key + "' of ", source, value);
  }

  /** Returns V8's name for what a pattern takes apart, or null if that is part of a larger one. */
  private static @Nullable String source(Node operand, String value) {
    Node node = Operands.origin(operand);
    if (node instanceof AccessIndexedArgumentNode) {
      return value.equals("null") ? "object null" : value;
    }
    if (node instanceof IfNode && !Spelling.codeOf(node).isEmpty()) {
      return Spelling.OTHER.repeat(3);
    }
    if (node instanceof CatchParameter) {
      return ".catch";
    }
    if (Operands.isLoopItem(node)) {
      return ".for";
    }
    String code = Spelling.codeOf(node);
    return code.isEmpty() ? null : Objects.requireNonNullElse(Spelling.of(code), Spelling.OTHER);
  }

  static String cannotRead(String key, String value) {
    return "Cannot read properties of " + value + " (reading '" + key + "')";
  }

  private static String cannotDestructure(String property, String source, String value) {
    return "Cannot destructure " + property + "'" + source + "' as it is " + value + ".";
  }
}
