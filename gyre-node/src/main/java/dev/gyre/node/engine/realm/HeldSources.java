package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.source.Source;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The engine keeps what it parsed only while the same Source object lives, so some are held. */
final class HeldSources {
  /** Parsed code takes some fifty times the room of its text. */
  private static final long MOST_CHARACTERS = 8 << 20;

  private static final int LEAST_PER_SOURCE = 1 << 10;

  private final Map<Source, Source> recent = new LinkedHashMap<>(64, 0.75f, true);
  private long characters;

  synchronized Source hold(Source source) {
    Source known = recent.putIfAbsent(source, source);
    if (known != null) {
      return known;
    }
    characters += LEAST_PER_SOURCE + source.getLength();
    for (Iterator<Source> oldest = recent.keySet().iterator(); characters > MOST_CHARACTERS; ) {
      characters -= LEAST_PER_SOURCE + oldest.next().getLength();
      oldest.remove();
    }
    return source;
  }
}
