package dev.gyre.node.engine.suspension;

import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.MakeMethodNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.ObjectLiteralMemberNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.access.SuperPropertyReferenceNode;
import com.oracle.truffle.js.nodes.access.WriteElementNode;
import com.oracle.truffle.js.nodes.control.SuspendNode;
import com.oracle.truffle.js.nodes.function.AbstractFunctionArgumentsNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode.InvokeNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Puts the mended nodes in the trees that GraalJS builds from a program's text. */
public class Mends extends NodeFactory {
  /** Returns whether {@code context} has yet to get these as its node factory. */
  public static boolean areWantedBy(JSContext context) {
    return !(context.getNodeFactory() instanceof Mends);
  }

  /** The engine's own would read {@code totals[key] += await more} before it has noted the key. */
  @Override
  public WriteElementNode createCompoundWriteElementNode(
      JavaScriptNode object,
      JavaScriptNode key,
      JavaScriptNode value,
      @Nullable JSWriteFrameSlotNode noteKey,
      JSContext context,
      boolean strict) {
    if (noteKey == null || !(suspends(object) || suspends(key) || suspends(value))) {
      return super.createCompoundWriteElementNode(object, key, value, noteKey, context, strict);
    }
    // Evaluating super notes its object for the read, and the engine would put that off too.
    JavaScriptNode whole =
        object instanceof SuperPropertyReferenceNode ? createDual(context, copy(object), key) : key;
    return createWriteElementNode(object, new NotedKey(whole, noteKey), value, context, strict);
  }

  /** The engine saves nothing in an optional chain. It knows {@code super} by its node's class. */
  @Override
  public ReadElementNode createReadElementNode(
      JSContext context, JavaScriptNode object, JavaScriptNode key) {
    if (!suspends(key) || object instanceof SuperPropertyReferenceNode) {
      return super.createReadElementNode(context, object, key);
    }
    Pair pair = new Pair();
    return super.createReadElementNode(context, pair.first(object), pair.second(key));
  }

  @Override
  public JSTargetableNode createDeleteProperty(
      JavaScriptNode object, JavaScriptNode key, boolean strict) {
    if (!suspends(key)) {
      return super.createDeleteProperty(object, key, strict);
    }
    Pair pair = new Pair();
    return super.createDeleteProperty(pair.first(object), pair.second(key), strict);
  }

  @Override
  public JavaScriptNode createPrivateFieldSet(
      JSContext context, JavaScriptNode object, JavaScriptNode name, JavaScriptNode value) {
    if (!suspends(value)) {
      return super.createPrivateFieldSet(context, object, name, value);
    }
    Pair pair = new Pair();
    return super.createPrivateFieldSet(context, pair.first(object), name, pair.second(value));
  }

  @Override
  public JavaScriptNode createImportCall(
      JSContext context,
      ImportPhase phase,
      JavaScriptNode name,
      @Nullable JavaScriptNode options,
      ScriptOrModule script) {
    if (options == null || !suspends(options)) {
      return super.createImportCall(context, phase, name, options, script);
    }
    Pair pair = new Pair();
    return super.createImportCall(context, phase, pair.first(name), pair.second(options), script);
  }

  @Override
  public final JavaScriptNode createFunctionCall(
      JSContext context, JavaScriptNode function, JavaScriptNode[] arguments) {
    if (!suspends(function) && !anySuspends(arguments)) {
      return createPlainCall(context, function, arguments);
    }
    JavaScriptNode[] mended = new Spreads(this, context).inTurn(arguments);
    JavaScriptNode call = super.createFunctionCall(context, function, mended);
    return call instanceof InvokeNode invoke
        ? JSFunctionCallNode.createInvoke(
            Callee.of(invoke.getFunctionTargetNode()), mended, false, false)
        : call;
  }

  /** Inside the engine's node for {@code f.apply(x, arguments)}, no operand would be saved. */
  @Override
  public JavaScriptNode createCallApplyArguments(JSFunctionCallNode call) {
    return suspends(call) ? call : super.createCallApplyArguments(call);
  }

  /** Makes a call in which nothing suspends. */
  protected JavaScriptNode createPlainCall(
      JSContext context, JavaScriptNode function, JavaScriptNode[] arguments) {
    return super.createFunctionCall(context, function, arguments);
  }

  @Override
  public JavaScriptNode createNew(
      JSContext context, JavaScriptNode type, AbstractFunctionArgumentsNode arguments) {
    if (!suspends(type) && !suspends(arguments)) {
      return super.createNew(context, type, arguments);
    }
    JavaScriptNode[] each = NodeUtil.findNodeChildren(arguments).toArray(new JavaScriptNode[0]);
    return super.createNew(
        context, type, createFunctionArguments(context, new Spreads(this, context).inTurn(each)));
  }

  @Override
  public JavaScriptNode createArrayLiteralWithSpread(JSContext context, JavaScriptNode[] items) {
    return super.createArrayLiteralWithSpread(
        context, anySuspends(items) ? new Spreads(this, context).inTurn(items) : items);
  }

  @Override
  @SuppressWarnings("NonApiType")
  public JavaScriptNode createObjectLiteral(
      JSContext context, ArrayList<ObjectLiteralMemberNode> members) {
    if (members.size() < 2 || !anySuspends(members.toArray(ObjectLiteralMemberNode.EMPTY))) {
      return super.createObjectLiteral(context, members);
    }
    return super.createObjectLiteral(
        context, new ArrayList<>(new Spreads(this, context).inTurn(members)));
  }

  @Override
  public JavaScriptNode createGlobalVarWrapper(
      TruffleString name, JavaScriptNode global, JavaScriptNode scope, JSTargetableNode lexical) {
    return super.createGlobalVarWrapper(name, Assignment.keptWhole(global), scope, lexical);
  }

  @Override
  public JavaScriptNode createWith(JavaScriptNode enter, JavaScriptNode body) {
    if (!suspends(body)) {
      return super.createWith(enter, body);
    }
    Pair pair = new Pair();
    return super.createWith(pair.first(enter), pair.second(body));
  }

  /**
   * A method that was saved as an operand would not learn its object, which {@code super} needs.
   */
  @Override
  public Node fixNodeChild(Node parent, Node child, Node saved) {
    return super.fixNodeChild(
        parent, child, child instanceof MakeMethodNode method ? copy(method) : saved);
  }

  private static boolean anySuspends(Node[] operands) {
    for (Node operand : operands) {
      if (suspends(operand)) {
        return true;
      }
    }
    return false;
  }

  static boolean suspends(Node operand) {
    return NodeUtil.findFirstNodeInstance(operand, SuspendNode.class) != null;
  }
}
