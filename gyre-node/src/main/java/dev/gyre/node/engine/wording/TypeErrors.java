package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.access.PrivateFieldGetNode;
import com.oracle.truffle.js.nodes.binary.InNode;
import com.oracle.truffle.js.nodes.binary.JSBinaryNode;
import com.oracle.truffle.js.nodes.function.ClassDefinitionNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.function.JSNewNode;
import com.oracle.truffle.js.nodes.unary.JSUnaryPlusNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The TypeErrors whose words depend on the expression that raised them. */
final class TypeErrors {
  private static final List<Function<Fault, @Nullable String>> KINDS =
      List.of(
          Iteration::reword,
          Reads::reword,
          TypeErrors::notAFunction,
          TypeErrors::notAConstructor,
          Writes::reword,
          TypeErrors::in,
          TypeErrors::mixing,
          TypeErrors::privateMember,
          TypeErrors::nullishReceiver,
          JsonCycle::reword,
          Phrases::reword);

  private static final Pattern CLASS = Pattern.compile("\\bclass\\s+([\\w$]+)\\s*(\\{|extends)");

  private TypeErrors() {}

  static @Nullable String reword(Fault fault) {
    for (Function<Fault, @Nullable String> kind : KINDS) {
      String words = kind.apply(fault);
      if (words != null) {
        return words;
      }
    }
    return null;
  }

  private static @Nullable String notAFunction(Fault fault) {
    String[] shown = fault.match("% is not a function");
    if (shown == null || fault.builtin().startsWith("Function.")) {
      return null;
    }
    if (!fault.builtin().isEmpty()) {
      Object argument = fault.argument(0);
      return JSRuntime.safeToString(argument).toString().equals(shown[0])
          ? Shown.typed(argument) + " is not a function"
          : null;
    }
    // Only the nodes of the call's own cache lie between it and the fault.
    Node location = fault.exception().getLocation();
    String callee =
        location != null && location.getParent() instanceof JSFunctionCallNode call
            ? withoutCall(Spelling.codeOf(call))
            : null;
    return (callee != null ? callee : shown[0].replace("<this>", "this")) + " is not a function";
  }

  private static @Nullable String withoutCall(String code) {
    String spelled = Spelling.of(code);
    return spelled != null && spelled.endsWith(Spelling.CALL)
        ? spelled.substring(0, spelled.length() - Spelling.CALL.length())
        : spelled;
  }

  private static @Nullable String notAConstructor(Fault fault) {
    if (fault.text().equals("not a constructor")
        && fault.exception().getLocation() instanceof ClassDefinitionNode definition) {
      return "Class extends value " + heritage(definition, fault) + " is not a constructor or null";
    }
    if (fault.match("% is not a constructor") == null) {
      return null;
    }
    // A function that cannot construct raises the error itself, from a frame that has no name.
    RootNode raiser = fault.function();
    JSNewNode site =
        raiser != null && raiser.getName() == null
            ? fault.calledWithin(JSNewNode.class)
            : fault.within(JSNewNode.class);
    String code = site == null ? "" : Spelling.codeOf(site);
    String callee = code.startsWith("new") ? withoutCall(code.substring("new".length())) : null;
    return callee == null ? null : callee + " is not a constructor";
  }

  private static String heritage(ClassDefinitionNode definition, Fault fault) {
    for (Node operand : Operands.of(definition)) {
      if ("classHeritageNode".equals(NodeUtil.findChildFieldName(definition, operand))) {
        Object value = Operands.valueOf(operand, fault.frame());
        return value != null ? Shown.value(value) : Spelling.codeOf(operand);
      }
    }
    return Spelling.OTHER;
  }

  /** The engine keeps no place for this one, so it is sought among the function's operators. */
  private static @Nullable String in(Fault fault) {
    String[] shown = fault.match("% is not an Object");
    RootNode function = fault.function();
    if (shown == null || function == null || fault.exception().getLocation() != null) {
      return null;
    }
    Node key = null;
    for (InNode operator : NodeUtil.findAllNodeInstances(function, InNode.class)) {
      Object searched = Operands.valueOf(operator.getRight(), fault.frame());
      if (searched == null ? key == null : Shown.value(searched).equals(shown[0])) {
        key = operator.getLeft();
        if (searched != null) {
          break;
        }
      }
    }
    if (key == null) {
      return null;
    }
    Object value = Operands.valueOf(key, fault.frame());
    String name = value != null ? Shown.value(value) : Spelling.codeOf(key);
    return "Cannot use 'in' operator to search for '" + name + "' in " + shown[0];
  }

  /** An operator with a constant on one side converts the other, and so misnames the fault. */
  private static @Nullable String mixing(Fault fault) {
    if (!fault.text().startsWith("Cannot convert a BigInt value to a number")
        || !fault.builtin().isEmpty()) {
      return null;
    }
    Node operator = fault.exception().getLocation();
    while (operator != null && Spelling.codeOf(operator).isEmpty()) {
      operator = operator.getParent();
    }
    boolean isArithmetic =
        operator != null
            && !(operator instanceof JSUnaryPlusNode)
            && operator.getClass().getPackageName().equals(JSBinaryNode.class.getPackageName());
    return isArithmetic ? "Cannot mix BigInt and other types, use explicit conversions" : null;
  }

  private static @Nullable String privateMember(Fault fault) {
    PrivateFieldGetNode read = fault.within(PrivateFieldGetNode.class);
    String[] name = fault.match("Cannot read private member % from %");
    if (read != null && name != null) {
      Object owner = Operands.valueOf(read.getTarget(), fault.frame());
      return owner != null && JSRuntime.isNullOrUndefined(owner)
          ? Reads.cannotRead(name[0], Shown.value(owner))
          : null;
    }
    if (read == null || !fault.text().equals("Receiver must be an instance of class")) {
      return null;
    }
    SourceSection site = read.getEncapsulatingSourceSection();
    Matcher classes =
        CLASS.matcher(site.getSource().getCharacters()).region(0, site.getCharIndex());
    String words = null;
    while (classes.find()) {
      words = fault.text() + " " + classes.group(1);
    }
    return words;
  }

  private static @Nullable String nullishReceiver(Fault fault) {
    String builtin = fault.builtin();
    return fault.text().startsWith("Cannot convert undefined or null to object")
            && (builtin.startsWith("String.prototype") || builtin.startsWith("Array.prototype"))
        ? builtin + " called on null or undefined"
        : null;
  }
}
