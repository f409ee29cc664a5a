package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a program's callbacks and at its stack when it is asked to. Unlike a {@link Probe}, it
 * leaves the program's code as fast as it was.
 */
public final class Glance {
  /** A line in one of the program's functions. */
  public record Spot(Probe.Code code, int line) {}

  private final Agent agent;
  private final ProbedCode code;
  private final Purposes purposes;

  /**
   * Call it on the loop's thread.
   *
   * @param watched tells by its name whether a source is the program's own
   */
  public Glance(Realm realm, Predicate<String> watched) {
    this(realm, new ProbedCode(watched));
  }

  Glance(Realm realm, ProbedCode code) {
    this.agent = realm.agent();
    this.code = code;
    purposes = new Purposes(code);
  }

  /** Says what a callback that was handed to the loop is for. */
  public Purpose purposeOf(Object callback) {
    return purposes.of(callback);
  }

  /** Returns the program's innermost line on this thread's stack. It takes microseconds. */
  public @Nullable Spot here() {
    return spot(null);
  }

  /** Has the loop's thread tell where it is, once it is in JavaScript. Any thread may call this. */
  public void soon(Consumer<@Nullable Spot> action) {
    agent.interrupt(
        new ThreadLocalAction(true, false) {
          @Override
          protected void perform(Access access) {
            action.accept(spot(access.getLocation()));
          }
        });
  }

  private @Nullable Spot spot(@Nullable Node innermost) {
    return Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              Probe.Code own =
                  code.function(((RootCallTarget) frame.getCallTarget()).getRootNode());
              if (own == null) {
                return null;
              }
              Node at = frame.getCallNode() == null ? innermost : frame.getCallNode();
              SourceSection section = at == null ? null : at.getEncapsulatingSourceSection();
              boolean isInside =
                  section != null && section.getSource().getName().equals(own.script().name());
              return new Spot(
                  own, section != null && isInside ? section.getStartLine() : own.line());
            });
  }
}
