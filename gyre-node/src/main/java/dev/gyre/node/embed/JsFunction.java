package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Request.Verb;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript function that a script gave to Java. Its {@code this} is the object in which it was
 * found. Any thread may call it.
 */
public final class JsFunction {
  final Session.Subject subject;

  JsFunction(Session.Subject subject) {
    this.subject = subject;
  }

  /** Calls the function on its runtime's loop, as {@link JsModule#call} does an export. */
  public <T> CompletableFuture<T> call(Class<T> resultType, @Nullable Object... arguments) {
    return subject.use(Verb.APPLY, "", resultType, arguments);
  }
}
