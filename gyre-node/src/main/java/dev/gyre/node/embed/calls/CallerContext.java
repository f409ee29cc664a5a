package dev.gyre.node.embed.calls;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What follows a call from its caller's thread to the host's code that its script runs. */
public final class CallerContext {
  /** One piece of a thread's state. */
  public record Part(Supplier<?> get, Consumer<@Nullable Object> set) {}

  private final List<Part> parts = new ArrayList<>();

  /** Carries these, and SLF4J's MDC if {@code loader} has that. */
  @SuppressWarnings("unchecked") // The proxies take and give what the MDC's methods do.
  public CallerContext(List<Part> given, @Nullable ClassLoader loader) {
    parts.addAll(given);
    try {
      Class<?> mdc = Class.forName("org.slf4j.MDC", false, loader);
      var lookup = MethodHandles.publicLookup();
      Supplier<?> get =
          MethodHandleProxies.asInterfaceInstance(
              Supplier.class, lookup.unreflect(mdc.getMethod("getCopyOfContextMap")));
      Consumer<Object> set =
          MethodHandleProxies.asInterfaceInstance(
              Consumer.class, lookup.unreflect(mdc.getMethod("setContextMap", Map.class)));
      parts.add(new Part(get, entries -> set.accept(entries == null ? Map.of() : entries)));
    } catch (ReflectiveOperationException absent) {
      // The host logs in another way.
    }
  }

  /** Returns this thread's state, or null if it has none. */
  public @Nullable Object capture() {
    @Nullable Object[] values = null;
    for (int i = 0; i < parts.size(); i++) {
      Object value = parts.get(i).get().get();
      if (value != null) {
        values = values == null ? new Object[parts.size()] : values;
        values[i] = value;
      }
    }
    return values;
  }

  /** Does the work in a captured state. What the work changes of that reaches no other call. */
  public <T extends @Nullable Object> T within(@Nullable Object captured, Callable<T> work)
      throws Exception {
    Object outer = capture();
    try {
      enter(captured);
      return work.call();
    } finally {
      enter(outer);
    }
  }

  private void enter(@Nullable Object captured) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).set().accept(captured == null ? null : ((Object[]) captured)[i]);
    }
  }
}
