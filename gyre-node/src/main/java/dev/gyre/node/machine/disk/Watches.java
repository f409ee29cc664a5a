package dev.gyre.node.machine.disk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A source's watches, by the key that those of one file share. The source holds the lock. */
final class Watches<K> {
  private final Map<K, List<Watch>> byKey = new HashMap<>();
  private final Map<Watch, K> keys = new HashMap<>();

  void add(K key, Watch watch) {
    byKey.computeIfAbsent(key, same -> new ArrayList<>()).add(watch);
    keys.put(watch, key);
  }

  /** Gives the watch's key to {@code release} if no other has it. */
  void remove(Watch watch, Consumer<K> release) {
    K key = keys.remove(watch);
    List<Watch> watches = byKey.get(key);
    if (key != null && watches != null && watches.remove(watch) && watches.isEmpty()) {
      byKey.remove(key);
      release.accept(key);
    }
  }

  List<Watch> of(@Nullable K key) {
    return byKey.getOrDefault(key, List.of());
  }

  /** Tells the watches of a directory that it has gone, and forgets them. */
  void directoryRemoved(K key) {
    Objects.requireNonNullElse(byKey.remove(key), List.<Watch>of())
        .forEach(Watch::directoryRemoved);
  }

  boolean isEmpty() {
    return byKey.isEmpty();
  }
}
