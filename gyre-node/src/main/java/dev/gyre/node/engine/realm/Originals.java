package dev.gyre.node.engine.realm;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The TypeScript that recent code was stripped from. A trace or an error shows that text, in which
 * every place is the same, and a later runtime is spared the stripping. Any thread may use it.
 */
public final class Originals {
  private static final long MOST_CHARACTERS = 8 << 20;

  private static final Map<String, String> STRIPPED = new LinkedHashMap<>(64, 0.75f, true);
  private static final Map<String, String> WRITTEN = new HashMap<>();
  private static long characters;

  private Originals() {}

  public static synchronized void remember(String written, String stripped) {
    characters += STRIPPED.put(written, stripped) == null ? written.length() : 0;
    WRITTEN.put(stripped, written);
    Iterator<Map.Entry<String, String>> oldest = STRIPPED.entrySet().iterator();
    while (characters > MOST_CHARACTERS) {
      Map.Entry<String, String> pair = oldest.next();
      characters -= pair.getKey().length();
      WRITTEN.remove(pair.getValue(), pair.getKey());
      oldest.remove();
    }
  }

  public static synchronized @Nullable String strippedFrom(String written) {
    return STRIPPED.get(written);
  }

  /** Returns code as its author wrote it. */
  static synchronized String of(String code) {
    return WRITTEN.isEmpty() ? code : WRITTEN.getOrDefault(code, code);
  }
}
