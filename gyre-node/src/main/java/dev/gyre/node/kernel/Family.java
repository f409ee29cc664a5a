package dev.gyre.node.kernel;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What some runtimes have in common, such as the threads of a process. Any thread may use it. */
public final class Family {
  private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
  private final AtomicInteger members = new AtomicInteger();

  Family() {}

  /** Returns the family's one instance of a type. */
  public <T> T part(Class<T> type, Supplier<T> make) {
    return type.cast(parts.computeIfAbsent(type, first -> make.get()));
  }

  /** Returns a number for a new member. The first has 0 without asking. */
  public int nextNumber() {
    return members.incrementAndGet();
  }
}
