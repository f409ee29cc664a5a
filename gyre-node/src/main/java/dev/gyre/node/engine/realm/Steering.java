package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Seeds a realm, looks at its stack and stops it. Unlike a {@link Probe}, it costs the running code
 * nothing.
 */
public final class Steering {
  /**
   * A call in the program or one of its packages.
   *
   * @param callee the last word before the arguments, such as {@code readFile}; it may be empty
   */
  public record Call(Site site, String callee) {}

  private final JSRealm realm;

  /** Call it on the loop's thread. */
  public Steering(Realm realm) {
    this.realm = realm.js();
  }

  /** Decides what {@code Math.random} gives from now on. */
  public void seedRandom(long seed) {
    drawFrom(new SplittableRandom(seed));
  }

  /** Has {@code Math.random} draw from a generator that the caller keeps. */
  public void drawFrom(SplittableRandom random) {
    PrivateFields.set(JSRealm.class, "random", realm, random);
  }

  /** Returns the source of the innermost call of {@link #stack}, far more quickly, or null. */
  public static @Nullable String caller() {
    return Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              Node call = frame.getCallNode();
              SourceSection section = call == null ? null : ownSection(call);
              return section == null ? null : section.getSource().getName();
            });
  }

  /** Returns whether code of the source of that name is under way on this thread. */
  public static boolean isInside(String source) {
    return callNodes().stream()
        .map(node -> node.getRootNode().getSourceSection())
        .anyMatch(section -> section != null && section.getSource().getName().equals(source));
  }

  /** An interpreted regular expression heeds only {@link Thread#interrupt}. */
  public static boolean isMatching(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith("com.oracle.truffle.regex."));
  }

  /** Returns whether this is how a regular expression ended at an interrupt. */
  public static boolean endsAMatch(Throwable thrown) {
    return thrown.getClass().getSimpleName().equals("RegexInterruptedException");
  }

  /** Returns the calls that are under way, innermost first, leaving out those in built-ins. */
  public List<Call> stack() {
    List<Call> calls = new ArrayList<>();
    for (Node node : callNodes()) {
      SourceSection section = ownSection(node);
      if (section != null) {
        calls.add(describe(section));
      }
    }
    return calls;
  }

  /**
   * Runs {@code action} inside whatever JavaScript is running, and tells it of the outermost loop
   * statement of the program's that is under way, if any. Any thread may call this.
   */
  public void interrupt(Consumer<@Nullable Site> action) {
    interruptAt(node -> action.accept(outermostLoop(node)));
  }

  /** As {@link #interrupt}, with the text of the loop that the running function is in, if any. */
  public void interruptLoop(Consumer<@Nullable String> action) {
    interruptAt(
        at -> {
          Node node = at;
          while (node != null && !(node instanceof LoopNode)) {
            node = node.getParent();
          }
          SourceSection loop = node == null ? null : ownSection(node);
          action.accept(loop == null ? null : loop.getCharacters().toString());
        });
  }

  private void interruptAt(Consumer<@Nullable Node> action) {
    ThreadLocalAction inside =
        new ThreadLocalAction(true, false) {
          @Override
          protected void perform(Access access) {
            action.accept(access.getLocation());
          }
        };
    Agent.of(realm).interrupt(inside);
  }

  private static @Nullable Site outermostLoop(@Nullable Node current) {
    List<@Nullable Node> nodes = new ArrayList<>(callNodes());
    nodes.add(0, current);
    Site found = null;
    for (Node inner : nodes) {
      for (Node node = inner; node != null; node = node.getParent()) {
        SourceSection section = node instanceof LoopNode ? ownSection(node) : null;
        found = section == null ? found : siteOf(section.getSource(), section.getCharIndex());
      }
    }
    return found;
  }

  private static List<Node> callNodes() {
    List<Node> nodes = new ArrayList<>();
    Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              if (frame.getCallNode() != null) {
                nodes.add(frame.getCallNode());
              }
              return null;
            });
    return nodes;
  }

  private static @Nullable SourceSection ownSection(Node node) {
    SourceSection section = node.getEncapsulatingSourceSection();
    if (section == null || !section.isAvailable() || section.getSource().isInternal()) {
      return null;
    }
    String name = section.getSource().getName();
    return name.startsWith("node:") || name.startsWith("<") ? null : section;
  }

  /** In a chain of calls the section starts with the first, and the one meant is the last. */
  private static Call describe(SourceSection call) {
    CharSequence text = call.getCharacters();
    int end = openingParenthesis(text);
    int start = end;
    while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
      start--;
    }
    Site site = siteOf(call.getSource(), call.getCharIndex() + start);
    return new Call(site, text.subSequence(start, end).toString());
  }

  /** Returns the index of the one that the text's last character closes, or else 0. */
  private static int openingParenthesis(CharSequence text) {
    int depth = 0;
    for (int at = text.length() - 1; at >= 0; at--) {
      depth += text.charAt(at) == ')' ? 1 : text.charAt(at) == '(' ? -1 : 0;
      if (depth == 0) {
        return text.charAt(at) == '(' ? at : 0;
      }
    }
    return 0;
  }

  private static Site siteOf(Source source, int index) {
    int line = source.getLineNumber(index);
    return new Site(
        source.getName(),
        line,
        source.getColumnNumber(index),
        source.getCharacters(line).toString());
  }
}
