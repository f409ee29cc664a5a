package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.control.SuspendNode;
import com.oracle.truffle.js.nodes.control.WhileNode;
import com.oracle.truffle.js.nodes.function.JSFunctionExpressionNode;
import com.oracle.truffle.js.nodes.function.JSNewNode;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the engine's nodes into a {@link Probe}'s plain records. Any thread may use it. */
final class ProbedCode {
  private static final Pattern CLASS = Pattern.compile("class[\\s{]");
  private static final Pattern CONSTRUCTOR = Pattern.compile("(?<![\\w$.])constructor\\s*\\(");
  private static final Pattern CALLEE =
      Pattern.compile(
          "(new\\b\\s*+)?+(?:\\(?(?:[\\w$#]++(?:\\([^()]*+\\))?+\\s*+\\??\\.\\s*+){0,9}+)([\\w$]++)");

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
    return !source.isInternal() && isWatched(source.getName());
  }

  boolean isWatched(String name) {
    return !name.startsWith("node:")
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
    return functions.computeIfAbsent(root, unknown -> describe(root, section));
  }

  Probe.Script script(Source source) {
    return scripts.computeIfAbsent(
        source,
        first ->
            new Probe.Script(source.getName(), Originals.of(source.getCharacters().toString())));
  }

  private Probe.Code describe(RootNode root, SourceSection section) {
    String name = nameOf(root);
    boolean topLevel =
        name.equals(":program")
            || name.startsWith(":module")
            || (name.startsWith(":") && isWhole(section));
    return new Probe.Code(
        script(section.getSource()),
        name.equals(":initializer") ? "(class fields)" : name.startsWith(":") ? "" : name,
        topLevel,
        topLevel ? section.getStartLine() : firstLine(root, section),
        section.getCharIndex(),
        section.getCharEndIndex());
  }

  /** The engine gives a constructor the whole text of its class. */
  private static int firstLine(RootNode root, SourceSection section) {
    CharSequence text = section.getCharacters();
    if (!CLASS.matcher(text).lookingAt()) {
      return section.getStartLine();
    }
    int body =
        NodeUtil.findAllNodeInstances(root, JavaScriptNode.class).stream()
            .filter(node -> node.hasTag(StandardTags.StatementTag.class) && node.hasSourceSection())
            .mapToInt(node -> node.getSourceSection().getCharIndex() - section.getCharIndex())
            .min()
            .orElse(text.length());
    int start =
        CONSTRUCTOR
            .matcher(text)
            .results()
            .mapToInt(MatchResult::start)
            .filter(at -> at < body)
            .max()
            .orElse(0);
    return section.getSource().getLineNumber(section.getCharIndex() + start);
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
    if (node instanceof SuspendNode) {
      return new Probe.Call(whole.getStartLine(), "");
    } else if (node instanceof JSNewNode) {
      return plainCall(whole);
    }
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
        ? plainCall(whole)
        : new Probe.Call(callee.getEndLine(), lastWord(callee));
  }

  /** A {@code new} has no part for its callee, and nor has a call with an await among its parts. */
  private static Probe.Call plainCall(SourceSection whole) {
    Matcher named = CALLEE.matcher(whole.getCharacters());
    return new Probe.Call(
        whole.getStartLine(),
        named.lookingAt() ? (named.group(1) == null ? "" : "new ") + named.group(2) : "");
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
