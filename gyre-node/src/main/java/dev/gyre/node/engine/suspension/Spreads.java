package dev.gyre.node.engine.suspension;

import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.ArrayLiteralNode;
import com.oracle.truffle.js.nodes.access.ArrayLiteralNode.SpreadArrayNode;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.ObjectLiteralMemberNode;
import com.oracle.truffle.js.nodes.function.SpreadArgumentNode;
import com.oracle.truffle.js.runtime.JSContext;
import java.util.ArrayList;
import java.util.List;

/**
 * In a list that suspends, the engine spreads only when it has all the operands, and a source may
 * have changed by then. So each spread gets a copy that is made in its turn.
 */
record Spreads(NodeFactory factory, JSContext context) {
  /** Takes a call's arguments, or an array's items. */
  JavaScriptNode[] inTurn(JavaScriptNode[] items) {
    JavaScriptNode[] mended = items.clone();
    for (int i = 0; i < items.length - 1; i++) {
      if (items[i] instanceof SpreadArgumentNode) {
        mended[i] = factory.createSpreadArgument(context, copyFor(items[i]));
      } else if (items[i] instanceof SpreadArrayNode) {
        mended[i] = factory.createSpreadArray(context, copyFor(items[i]));
      }
    }
    return mended;
  }

  /** The engine would also evaluate a leading {@code __proto__} last, so an empty spread leads. */
  List<ObjectLiteralMemberNode> inTurn(List<ObjectLiteralMemberNode> members) {
    ObjectLiteralMemberNode empty = spreadOf(factory.createConstantUndefined());
    List<ObjectLiteralMemberNode> mended = new ArrayList<>(List.of(empty));
    for (ObjectLiteralMemberNode member : members) {
      mended.add(
          member.getClass() == empty.getClass()
              ? spreadOf(ObjectLiteralNode.create(context, new ObjectLiteralMemberNode[] {member}))
              : member);
    }
    return mended;
  }

  private ObjectLiteralMemberNode spreadOf(JavaScriptNode source) {
    return factory.createSpreadObjectMember(false, source);
  }

  private GetIteratorUnaryNode copyFor(JavaScriptNode spread) {
    GetIteratorUnaryNode iterator =
        NodeUtil.findFirstNodeInstance(spread, GetIteratorUnaryNode.class);
    JavaScriptNode copy =
        ArrayLiteralNode.createWithSpread(
            context, new JavaScriptNode[] {factory.createSpreadArray(context, iterator)});
    JavaScriptNode source = (JavaScriptNode) iterator.getChildren().iterator().next();
    JavaScriptNode.transferSourceSection(source, copy);
    return factory.createGetIterator(copy);
  }
}
