package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Request.Verb;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * A handle on an object that stays in its runtime. A call gives one when it is asked for this type.
 * As an argument it is the object itself. It lasts until it is closed or collected, or its runtime
 * ends. Any thread may use it, and its methods are as those of {@link JsModule}.
 */
public final class JsObject implements AutoCloseable {
  final Session.Subject subject;

  JsObject(Session.Subject subject) {
    this.subject = subject;
  }

  public <T> CompletableFuture<T> call(
      String method, Class<T> resultType, @Nullable Object... arguments) {
    return subject.use(Verb.CALL, method, resultType, arguments);
  }

  public <T> CompletableFuture<T> get(String property, Class<T> type) {
    return subject.use(Verb.GET, property, type);
  }

  public CompletableFuture<Void> set(String property, @Nullable Object value) {
    return subject.use(Verb.SET, property, Void.class, new Object[] {value});
  }

  public <T> Flow.Publisher<T> stream(
      String method, Class<T> itemType, @Nullable Object... arguments) {
    return subject.stream(method, itemType, arguments);
  }

  public <T> T bind(Class<T> type) {
    return Interfaces.bind(type, subject, this);
  }

  /** Returns a handle on the same object, with another deadline. Closing either closes both. */
  public JsObject withDeadline(Duration perCall) {
    return new JsObject(subject.withDeadline(perCall));
  }

  /** Lets the object go, after the calls that have been made. Later ones fail. */
  @Override
  public void close() {
    var unused = subject.use(Verb.RELEASE, "", Void.class);
  }
}
