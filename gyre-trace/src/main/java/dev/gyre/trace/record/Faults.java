package dev.gyre.trace.record;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.gyre.node.engine.realm.Throws;
import dev.gyre.trace.Trace.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows where the latest errors were thrown, which need not be where they were made. */
final class Faults {
  private static final int MOST_REMEMBERED = 1024;

  private final Map<Object, Place> places = new LinkedHashMap<>();
  private final Throws thrown;
  private final Sources sources;

  /** What is on its way up the stack, until any more of the program runs. */
  private @Nullable Object unwinding;

  Faults(Throws thrown, Sources sources) {
    this.thrown = thrown;
    this.sources = sources;
  }

  /** An error keeps its place as it passes, until a {@code throw} throws it again. */
  void threw(Object identity, boolean byThrow, @Nullable Place here) {
    boolean isPassing = identity.equals(unwinding);
    unwinding = identity;
    if (here == null || isPassing || (!byThrow && places.containsKey(identity))) {
      return;
    }
    places.remove(identity);
    places.put(identity, here);
    if (places.size() > MOST_REMEMBERED) {
      places.remove(places.keySet().iterator().next());
    }
  }

  void goOn() {
    unwinding = null;
  }

  @Nullable Place placeOf(Object identity) {
    Throws.Broken broken = thrown.brokenBy(identity);
    if (broken == null) {
      Place place = places.get(identity);
      return place == null && thrown.rejectedMark() instanceof Pending.Mark mark
          ? mark.origin.place
          : place;
    }
    int line = broken.line() > 0 ? broken.line() : lineOfFault(broken.script().text());
    return new Place(sources.number(broken.script()), line);
  }

  private static int lineOfFault(String json) {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      parser.nextToken();
      parser.skipChildren();
      parser.nextToken();
      return parser.currentLocation().getLineNr();
    } catch (JsonProcessingException fault) {
      return fault.getLocation() == null ? 1 : Math.max(1, fault.getLocation().getLineNr());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
