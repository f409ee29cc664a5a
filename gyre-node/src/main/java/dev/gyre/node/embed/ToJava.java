package dev.gyre.node.embed;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.DataCopier;
import dev.gyre.node.engine.realm.Kind;
import dev.gyre.node.engine.realm.Misfit;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies one JavaScript value for Java, whole or not at all, on the loop's thread. */
final class ToJava {
  private final Bridge bridge;
  private final Realm realm;
  private final DataCopier copier;

  /** The errors being copied. What they refer to is only looked at, so no stream is taken over. */
  private final List<Object> errors = new ArrayList<>();

  ToJava(Bridge bridge) {
    this.bridge = bridge;
    this.realm = bridge.host.realm();
    this.copier = new DataCopier(realm, this::copySpecial);
  }

  /** Throws a {@link Misfit}, or what a getter throws. */
  @Nullable Object copy(Object value, Object holder) {
    return copier.copy(value, holder);
  }

  List<@Nullable Object> copyArguments(Arguments arguments) {
    List<@Nullable Object> copies = new ArrayList<>();
    for (int i = 0; i < arguments.count(); i++) {
      try {
        copies.add(copier.copy(arguments.value(i)));
      } catch (Misfit misfit) {
        throw misfit.inElement(i).forJs("arguments");
      }
    }
    return Collections.unmodifiableList(copies);
  }

  private @Nullable Object copySpecial(Object object, Object holder) {
    Arguments sorted = ask("classify", object, Kind.of(object).label());
    String form = sorted.string(0);
    Object content = sorted.value(1);
    if (!errors.isEmpty() && (form.equals("stream") || form.equals("promise"))) {
      throw new Misfit("An error cannot carry a " + form + ".");
    } else if (!sorted.isNullish(2)) {
      DataCopier.refuseAdditions(object, sorted.string(2));
    }
    return switch (form) {
      case "function" -> new JsFunction(bridge.runtime, object, holder);
      case "stream" -> new JsStream(bridge, bridge.help("cursor", "cursorOver", object));
      case "promise" -> follow(object);
      case "error" -> toException(object);
      case "date" -> Instant.ofEpochMilli((long) sorted.number(1));
      case "instant" -> sorted.token(1, Instant.class);
      case "map" -> copyEntries(sorted.array(1));
      case "list" -> copier.copyElements(content);
      case "object" -> copyInstance(object);
      case "other" -> copier.copy(content);
      default -> throw new Misfit(sorted.string(1));
    };
  }

  private Object copyInstance(Object object) {
    Arguments fields = ask("fieldsOf", object, DataCopier.privateFields(object));
    if (!fields.isNullish(1)) {
      throw new Misfit(fields.string(1));
    }
    Arguments names = fields.array(0);
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < names.count(); i++) {
      keys.add(names.value(i));
    }
    return copier.copyFields(object, keys);
  }

  private Object copyEntries(Arguments entries) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.count(); i++) {
      Arguments entry = entries.array(i);
      Object place = "key " + i;
      try {
        Object key = copier.copy(entry.value(0));
        place = String.valueOf(key);
        if (map.containsKey(key)) {
          throw new Misfit("Two keys of a Map are the same key in Java.");
        }
        map.put(key, copier.copy(entry.value(1)));
      } catch (Misfit misfit) {
        throw misfit.inElement(place);
      }
    }
    return Collections.unmodifiableMap(map);
  }

  /** A promise inside a value has no deadline, but like any call it fails if the runtime stops. */
  private Call<Object> follow(Object promise) {
    Call<Object> call =
        new Call<>(
            bridge.errand(),
            Object.class,
            null,
            (unused, self) -> bridge.help("host", "follow", self, promise));
    bridge.runtime.runNow(call);
    return call;
  }

  /** Takes anything that can be thrown, and never refuses. */
  JsException toException(Object error) {
    Arguments parts = ask("describeError", error);
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    Throwable cause = parts.isNullish(5) ? null : parts.token(5, Throwable.class);
    errors.add(error);
    try {
      Arguments entries = parts.array(4);
      for (int i = 0; i < entries.count(); i++) {
        String name = entries.array(i).string(0);
        Object copy = copyOrShow(entries.array(i).value(1), error);
        if (name.equals("cause") && copy instanceof JsException inner) {
          cause = inner;
        } else {
          properties.put(name, copy);
        }
      }
    } finally {
      errors.remove(errors.size() - 1);
    }
    return new JsException(
        parts.string(0),
        parts.string(1),
        parts.isNullish(2) ? null : parts.string(2),
        parts.isNullish(3) ? null : parts.string(3),
        Collections.unmodifiableMap(properties),
        cause);
  }

  /** A refusal here would hide the error itself, so what has no copy is given as text. */
  private @Nullable Object copyOrShow(Object value, Object holder) {
    try {
      if (!errors.contains(value)) {
        return copier.copy(value, holder);
      }
    } catch (RuntimeException | StackOverflowError failure) {
      if (!(failure instanceof Misfit) && Thrown.of(failure) == null) {
        throw failure;
      }
    }
    return realm.ask(bridge.function("values", "show"), value).string(0);
  }

  private Arguments ask(String name, Object... arguments) {
    return realm.ask(bridge.function("values", name), arguments).array(0);
  }
}
