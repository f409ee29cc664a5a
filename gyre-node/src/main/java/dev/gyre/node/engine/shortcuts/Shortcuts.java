package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JSFrameSlot;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.GetAsyncIteratorNode;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.ObjectLiteralMemberNode;
import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.nodes.control.ReturnNode;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import dev.gyre.node.engine.suspension.Mends;
import dev.gyre.node.engine.wording.CatchParameter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the shortcuts in the trees that GraalJS builds from a program's text. */
public final class Shortcuts extends Mends {
  private final JSContext code;
  private final Layouts layouts;
  private final Map<Object, MethodCall.Builtin> methods = new HashMap<>();
  private final CallTarget resumptions;
  private final int bigIntBits;

  /** With {@code bigIntBits} above 0, no operator makes a longer BigInt. */
  public Shortcuts(JSContext context, int bigIntBits) {
    this.bigIntBits = bigIntBits;
    code = context;
    layouts = new Layouts(context);
    resumptions = new Resumption.Body(context).getCallTarget();
    if (Shortcut.PUSH.isOn()) {
      methods.put(Push.NAME, new Push(context));
    }
    if (Shortcut.HAS_OWN.isOn()) {
      methods.put(HasOwn.NAME, new HasOwn(context, layouts));
    }
    if (Shortcut.LOCALE.isOn()) {
      Localized localized = new Localized(context);
      for (TruffleString name : Localized.NAMES) {
        methods.put(name, localized);
      }
    }
  }

  @Override
  public JavaScriptNode createBinary(
      JSContext context, BinaryOperation operation, JavaScriptNode left, JavaScriptNode right) {
    JavaScriptNode test =
        operation == BinaryOperation.IDENTICAL && Shortcut.SWITCH.isOn()
            ? TextSwitch.caseOf(left, right)
            : null;
    if (test == null && bigIntBits > 0) {
      return BoundedBigInt.of(
          operation,
          left,
          right,
          bigIntBits,
          () -> super.createBinary(context, operation, left, right));
    }
    return test != null ? test : super.createBinary(context, operation, left, right);
  }

  @Override
  public JavaScriptNode createVoidBlock(JavaScriptNode... statements) {
    TextSwitch.complete(statements);
    return super.createVoidBlock(statements);
  }

  @Override
  public JavaScriptNode createExprBlock(JavaScriptNode... statements) {
    TextSwitch.complete(statements);
    return super.createExprBlock(statements);
  }

  /** Only Nashorn's {@code for each} asks for values, and that syntax is off. */
  @Override
  public JavaScriptNode createEnumerate(JSContext context, JavaScriptNode object, boolean values) {
    return Shortcut.FOR_IN.isOn()
        ? new ForInStart(layouts, object)
        : super.createEnumerate(context, object, values);
  }

  @Override
  public GetIteratorUnaryNode createGetIterator(JavaScriptNode iterable) {
    return iterable instanceof ForInStart start ? start : super.createGetIterator(iterable);
  }

  @Override
  public JavaScriptNode createDesugaredForIn(LoopNode loop) {
    return super.createDesugaredForIn(Shortcut.FOR_IN.isOn() ? ForInStep.rebuild(loop) : loop);
  }

  @Override
  public JavaScriptNode createDesugaredForOf(LoopNode loop) {
    return super.createDesugaredForOf(
        Shortcut.ITERATE.isOn() ? ForOfStep.rebuild(loop, code) : loop);
  }

  @Override
  public JavaScriptNode createGetAsyncIterator(JavaScriptNode iterable) {
    return Shortcut.ITERATE.isOn()
        ? new AsyncStart(iterable)
        : super.createGetAsyncIterator(iterable);
  }

  @Override
  public JavaScriptNode createAsyncGeneratorYieldStar(
      JSContext context,
      JSFrameSlot state,
      JSFrameSlot iterator,
      JavaScriptNode operand,
      JSReadFrameSlotNode readCall,
      JSReadFrameSlotNode readResult,
      ReturnNode exit) {
    JavaScriptNode each =
        super.createAsyncGeneratorYieldStar(
            context, state, iterator, operand, readCall, readResult, exit);
    return Shortcut.ITERATE.isOn()
        ? Parts.replace(each, GetAsyncIteratorNode.class, new AsyncStart(null))
        : each;
  }

  /** Only a pattern asks for one. */
  @Override
  public JavaScriptNode createIteratorGetNextValue(
      JSContext context,
      JavaScriptNode iterator,
      JavaScriptNode done,
      boolean ends,
      boolean reads) {
    return Shortcut.ITERATE.isOn() && ends && reads
        ? new ArrayStep(context, iterator)
        : super.createIteratorGetNextValue(context, iterator, done, ends, reads);
  }

  @Override
  public JavaScriptNode createSpreadArgument(JSContext context, GetIteratorUnaryNode iterator) {
    JavaScriptNode spread = super.createSpreadArgument(context, iterator);
    return Shortcut.ITERATE.isOn() ? ArrayStep.into(spread, context) : spread;
  }

  @Override
  public JavaScriptNode createSpreadArray(JSContext context, GetIteratorUnaryNode iterator) {
    JavaScriptNode spread = super.createSpreadArray(context, iterator);
    return Shortcut.ITERATE.isOn() ? ArrayStep.into(spread, context) : spread;
  }

  @Override
  public JavaScriptNode createInitializeInstanceElements(
      JSContext context, JavaScriptNode instance, JavaScriptNode constructor) {
    JavaScriptNode fields = super.createInitializeInstanceElements(context, instance, constructor);
    return Shortcut.FIELDS.isOn() ? new ConstantFields(fields) : fields;
  }

  @Override
  public JavaScriptNode createAsyncFunctionBody(
      JSContext context,
      JavaScriptNode statements,
      JSWriteFrameSlotNode writeCall,
      JSReadFrameSlotNode readCall,
      JSWriteFrameSlotNode writeResult,
      SourceSection place,
      TruffleString name,
      ScriptOrModule script) {
    JavaScriptNode body =
        super.createAsyncFunctionBody(
            context, statements, writeCall, readCall, writeResult, place, name, script);
    return Shortcut.PROMISE.isOn() ? Capability.into(body, context) : body;
  }

  @Override
  public ObjectLiteralMemberNode createSpreadObjectMember(boolean isStatic, JavaScriptNode source) {
    return Shortcut.SPREAD.isOn()
        ? new Spread(source)
        : super.createSpreadObjectMember(isStatic, source);
  }

  @Override
  public JSTargetableNode createDeleteProperty(
      JavaScriptNode object, JavaScriptNode key, boolean strict) {
    boolean mayBeTable = Shortcut.DELETE.isOn() && !(key instanceof JSConstantNode);
    return super.createDeleteProperty(mayBeTable ? new Table(object) : object, key, strict);
  }

  @Override
  public JavaScriptNode createAwait(
      JSContext context,
      JSFrameSlot state,
      JavaScriptNode operand,
      JSReadFrameSlotNode readCall,
      JSReadFrameSlotNode readResult) {
    return Shortcut.AWAIT.isOn()
        ? new Await(context, state.getIndex(), operand, readCall, readResult, resumptions)
        : super.createAwait(context, state, operand, readCall, readResult);
  }

  @Override
  public JavaScriptNode createTryCatch(
      JSContext context,
      JavaScriptNode body,
      JavaScriptNode handler,
      @Nullable JavaScriptNode parameter,
      BlockScopeNode scope,
      JavaScriptNode pattern,
      JavaScriptNode condition) {
    JavaScriptNode bind =
        parameter instanceof JSWriteFrameSlotNode write ? new CatchParameter(write) : parameter;
    return super.createTryCatch(context, body, handler, bind, scope, pattern, condition);
  }

  @Override
  protected JavaScriptNode createPlainCall(
      JSContext context, JavaScriptNode function, JavaScriptNode[] arguments) {
    if (function instanceof PropertyNode method) {
      MethodCall.Builtin shortcut = methods.get(method.getPropertyKey());
      if (shortcut != null && MethodCall.suits(arguments)) {
        return new MethodCall(method, arguments, shortcut);
      }
    }
    Link link = context.isMultiContext() ? null : Link.of(function, arguments);
    return link != null && Shortcut.LINK.isOn()
        ? link
        : super.createPlainCall(context, function, arguments);
  }
}
