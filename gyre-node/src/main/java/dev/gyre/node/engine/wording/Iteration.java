package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.access.GetAsyncIteratorNode;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.nodes.access.IteratorGetNextValueNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.function.SpreadArgumentNode;
import org.jspecify.annotations.Nullable;

/** Iterating over what is not iterable. */
final class Iteration {
  private Iteration() {}

  static @Nullable String reword(Fault fault) {
    String[] shown = fault.match("% is not an Object");
    if (shown != null && fault.exception().getLocation() instanceof IteratorGetNextValueNode) {
      return "Iterator result " + shown[0] + " is not an object";
    }
    String[] nullish = fault.match("Cannot read property 'Symbol(Symbol.iterator)' of %");
    shown = nullish != null ? nullish : fault.match("% is not iterable");
    if (shown == null) {
      return null;
    }
    if (fault.exception().getLocation() instanceof GetAsyncIteratorNode start) {
      // A shortcut has the operand, and the engine's node as its child.
      Node loop = start.getParent() instanceof GetAsyncIteratorNode outer ? outer : start;
      return naming(spell(Operands.of(loop).get(0)), "async iterable");
    }
    GetIteratorUnaryNode site = fault.within(GetIteratorUnaryNode.class);
    String spelled = site == null ? null : spell(Operands.of(site).get(0));
    if (site != null && site.getParent() instanceof SpreadArgumentNode) {
      return nullish == null
          ? "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
          : naming(spelled, "iterable (cannot read property " + nullish[0] + ")");
    }
    if (site != null && spelled != null && !isNamelessInPattern(site, spelled)) {
      return naming(spelled, "iterable");
    }
    Object value = Shown.guess(shown[0], fault.exception().getErrorObject());
    return Shown.typed(value) + " is not iterable (cannot read property Symbol(Symbol.iterator))";
  }

  /** Of what an array pattern takes apart, V8 names a variable or a call, but not a member. */
  private static boolean isNamelessInPattern(GetIteratorUnaryNode site, String spelled) {
    return Operands.of(site).get(0) instanceof JSWriteFrameSlotNode
        && spelled.matches(".+[.\\[].*")
        && !spelled.endsWith(Spelling.CALL);
  }

  private static @Nullable String spell(Node operand) {
    Node node = Operands.origin(operand);
    String code = Spelling.codeOf(node);
    if (code.startsWith("await ")) {
      return Spelling.OTHER;
    }
    return Operands.isLoopItem(node) ? ".for" : Spelling.of(code);
  }

  private static String naming(@Nullable String spelled, String quality) {
    String name = spelled != null ? spelled : Spelling.OTHER;
    return name.endsWith(Spelling.CALL)
        ? name.substring(0, name.length() - Spelling.CALL.length())
            + " is not a function or its return value is not "
            + quality
        : name + " is not " + quality;
  }
}
