package dev.gyre.node.workers;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An environment that several threads share. Each keeps a copy, and renews it when this changes.
 */
final class Variables {
  private final Map<String, String> values;
  private volatile long version;

  Variables(Map<String, String> values) {
    this.values = new LinkedHashMap<>(values);
  }

  long version() {
    return version;
  }

  synchronized Map<String, String> all() {
    return new LinkedHashMap<>(values);
  }

  synchronized void set(String name, @Nullable String value) {
    values.compute(name, (same, old) -> value);
    version = version + 1;
  }
}
