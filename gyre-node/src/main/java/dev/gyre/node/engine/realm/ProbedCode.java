package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.SuspendNode;
import com.oracle.truffle.js.nodes.control.WhileNode;
import com.oracle.truffle.js.nodes.function.JSFunctionExpressionNode;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns the engine's nodes into a {@link Probe}'s plain records. Any thread may use it. */
final class ProbedCode {
  private final Predicate<String> watched;
  private final Map<Source, Probe.Script> scripts =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<RootNode, Probe.Code> functions =
      Collections.synchronizedMap(new WeakHashMap<>());

  ProbedCode(Predicate<String> watched) {
    this.watched = watched;
  }

  /** Text that was given to eval or Function is left out: it is no file, and may hold any data. */
  boolean isWatched(Source source) {
    String name = source.getName();
    return !source.isInternal()
        && !name.startsWith("node:")
        && !name.startsWith("<")
        && !name.startsWith("eval at ")
        && watched.test(name);
  }

  /** Returns null for a function that is not the program's own. */
  Probe.@Nullable Code function(RootNode root) {
    SourceSection section = root.getSourceSection();
    if (section == null || !section.isAvailable() || !isWatched(section.getSource())) {
      return null;
    }
    return functions.computeIfAbsent(root, unknown -> describe(nameOf(root), section));
  }

  private Probe.Code describe(String name, SourceSection section) {
    Probe.Script script =
        scripts.computeIfAbsent(
            section.getSource(),
            source ->
                new Probe.Script(
                    source.getName(), Originals.of(source.getCharacters().toString())));
    boolean topLevel =
        name.equals(":program")
            || name.startsWith(":module")
            || (name.startsWith(":") && isWhole(section));
    return new Probe.Code(
        script,
        name.startsWith(":") ? "" : name,
        topLevel,
        section.getStartLine(),
        section.getCharIndex(),
        section.getCharEndIndex());
  }

  /** The engine's names for what has none start with a colon. */
  static String nameOf(RootNode root) {
    String name = root.getName();
    return name == null || name.isEmpty() ? ":" : name;
  }

  private static boolean isWhole(@Nullable SourceSection section) {
    return section != null && section.getCharLength() == section.getSource().getLength();
  }

  /** Returns null for the statement that makes the hidden function around a CommonJS file. */
  static Probe.@Nullable Statement statement(Node node) {
    SourceSection section = node.getSourceSection();
    if (isWhole(section)) {
      Node function = NodeUtil.findFirstNodeInstance(node, JSFunctionExpressionNode.class);
      if (function != null && isWhole(function.getSourceSection())) {
        return null;
      }
    }
    return new Probe.Statement(section.getStartLine(), section.getEndLine(), loopLine(node));
  }

  /** Returns whether a statement holds an await or a yield, whose line must always be known. */
  static boolean suspends(Node statement) {
    return NodeUtil.findFirstNodeInstance(statement, SuspendNode.class) != null;
  }

  private static int loopLine(Node statement) {
    Node loop = NodeUtil.findParent(statement, WhileNode.class);
    SourceSection section = loop == null ? null : loop.getEncapsulatingSourceSection();
    return section == null ? 0 : section.getStartLine();
  }

  static Probe.Call call(Node node) {
    SourceSection whole = node.getSourceSection();
    // The callee is the longest part that starts where the call does.
    SourceSection callee = null;
    for (Node child : node.getChildren()) {
      SourceSection part = child.getSourceSection();
      if (part != null
          && part.isAvailable()
          && part.getCharIndex() == whole.getCharIndex()
          && part.getCharLength() < whole.getCharLength()
          && (callee == null || part.getCharLength() > callee.getCharLength())) {
        callee = part;
      }
    }
    return callee == null
        ? new Probe.Call(whole.getStartLine(), "")
        : new Probe.Call(callee.getEndLine(), lastWord(callee));
  }

  private static String lastWord(SourceSection section) {
    CharSequence text = section.getSource().getCharacters();
    int end = section.getCharEndIndex();
    int start = end;
    while (start > section.getCharIndex()
        && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
      start--;
    }
    return text.subSequence(start, end).toString();
  }
}
