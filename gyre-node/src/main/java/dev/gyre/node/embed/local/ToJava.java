package dev.gyre.node.embed.local;

import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.embed.calls.Request;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.DataCopier;
import dev.gyre.node.engine.realm.Kind;
import dev.gyre.node.engine.realm.Misfit;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Site;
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
  private static final long ENTRY_BYTES = 80;
  private static final String FRAME = "\n    at ";
  private static final int LONGEST_TEXT = 1 << 20;

  /** What a function, a stream or a promise takes on both sides. */
  private static final long LIVE_BYTES = 400;

  private final Bridge bridge;
  private final Realm realm;
  private final DataCopier copier;

  /** The errors being copied. What they refer to is only looked at, so no stream is taken over. */
  private final List<Object> errors = new ArrayList<>();

  private @Nullable Object result;

  ToJava(Bridge bridge) {
    this.bridge = bridge;
    this.realm = bridge.host.realm();
    this.copier = new DataCopier(realm, this::copySpecial, bridge.runner.setup.limits().result());
  }

  /**
   * Throws a {@link Misfit}, or what a getter throws.
   *
   * @param keeps whether the value is to stay here, behind a handle
   */
  @Nullable Object copyResult(Object value, Object holder, boolean keeps) {
    if (keeps && !realm.view(value).isNullish(0)) {
      return bridge.lend(Ref.Kind.OBJECT, new Held(value, null, null));
    }
    result = value;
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
    copier.spend(List.of("function", "stream", "promise", "error").contains(form) ? LIVE_BYTES : 0);
    return switch (form) {
      case "function" -> bridge.lend(Ref.Kind.FUNCTION, new Held(object, holder, null));
      case "stream" -> lendStream(object);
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

  private Object lendStream(Object source) {
    Held cursor =
        new Held(
            bridge.help("cursor", "cursorOver", source),
            bridge.errands.currentContext(),
            bridge.errand());
    cursor.isWholeResult = source.equals(result);
    bridge.runner.workload.streams.add(cursor);
    return bridge.lend(Ref.Kind.STREAM, cursor);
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
        copier.spend(ENTRY_BYTES);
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
    Call<Object> call = new Call<>(new Request(Request.Verb.GET, ""), null, null);
    bridge.runner.follow(call, bridge.errand());
    bridge.help("host", "follow", call, promise);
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
        abridged(parts.string(1)),
        parts.isNullish(2) ? null : parts.string(2),
        parts.isNullish(3) ? null : placed(abridged(parts.string(3)), parts.string(0), error),
        Collections.unmodifiableMap(properties),
        cause);
  }

  /** The stack of a syntax error has only the loader, so the place in the source is added. */
  private static String placed(String stack, String name, Object error) {
    Site site = name.equals("SyntaxError") ? Site.ofError(error) : null;
    if (site == null || stack.contains(site.file() + ":" + site.line())) {
      return stack;
    }
    int frames = (stack + FRAME).indexOf(FRAME);
    String place = site.file() + ":" + site.line() + ":" + site.column();
    return stack.substring(0, frames) + FRAME + place + stack.substring(frames);
  }

  private String abridged(String text) {
    int longest = (int) Math.min(LONGEST_TEXT, bridge.runner.setup.limits().result());
    copier.count(Math.min(longest, text.length()));
    return text.length() <= longest
        ? text
        : text.substring(0, longest) + "... " + (text.length() - longest) + " more characters";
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
