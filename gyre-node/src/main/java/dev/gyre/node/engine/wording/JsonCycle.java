package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds again, through data properties alone, the circle that JSON.stringify met. */
final class JsonCycle {
  private static final String CIRCULAR = "Converting circular structure to JSON";

  private record Step(String key, JSObject object) {
    String line() {
      return "\n    |     " + key + " -> " + named(object);
    }
  }

  private final List<Step> path = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private JsonCycle() {}

  static @Nullable String reword(Fault fault) {
    return fault.text().equals(CIRCULAR) ? new JsonCycle().visit("", fault.argument(0)) : null;
  }

  private @Nullable String visit(String key, @Nullable Object value) {
    if (!(value instanceof JSObject object)
        || object instanceof JSProxyObject
        || JSRuntime.isCallable(object)
        || JSRuntime.getDataProperty(object, Strings.TO_JSON) != null) {
      return null;
    }
    if (!seen.add(object)) {
      return closedBy(key, object);
    }
    path.add(new Step(key, object));
    for (TruffleString name : JSObject.enumerableOwnNames(object)) {
      String step = object instanceof JSArrayObject ? "index " + name : "property '" + name + "'";
      String found = visit(step, JSRuntime.getDataProperty(object, name));
      if (found != null) {
        return found;
      }
    }
    path.remove(path.size() - 1);
    return null;
  }

  /** A long circle shows its first two steps and its last. */
  private @Nullable String closedBy(String key, JSObject start) {
    int first = 0;
    while (first < path.size() && path.get(first).object() != start) {
      first++;
    }
    if (first == path.size()) {
      return null;
    }
    StringBuilder words = new StringBuilder(CIRCULAR + "\n    --> starting at " + named(start));
    for (int i = first + 1; i < path.size(); i++) {
      if (i <= first + 2 || i == path.size() - 1) {
        words.append(path.get(i).line());
      } else if (i == first + 3) {
        words.append("\n    |     ...");
      }
    }
    return words + "\n    --- " + key + " closes the circle";
  }

  private static String named(JSObject object) {
    return "object with constructor '" + Shown.className(object) + "'";
  }
}
