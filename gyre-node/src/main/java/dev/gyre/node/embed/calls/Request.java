package dev.gyre.node.embed.calls;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks of a runtime.
 *
 * @param target a module's specifier, or a {@link Ref}
 * @param name that of an export or a property
 * @param keeps whether the result is to stay in the runtime, behind a Ref
 */
public record Request(
    Verb verb, Object target, String name, List<@Nullable Object> arguments, boolean keeps) {
  /** What is done with the target. */
  public enum Verb {
    /** Nothing. The answer shows that the loop turns. */
    PING,
    LOAD,
    GET,
    SET,
    CALL,
    CONSTRUCT,
    /** Calls a function itself. */
    APPLY,
    RELEASE,
    /** Gives a list of a stream's next item, or an empty one at the end. */
    NEXT,
    CANCEL
  }

  public Request(Verb verb, Object target) {
    this(verb, target, "", List.of(), false);
  }
}
