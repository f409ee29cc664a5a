package dev.gyre.node.embed.local;

import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.embed.calls.HostFunction;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Turns the copies that {@link Form} lists into JavaScript values, on the loop's thread. */
final class ToJs {
  private final Bridge bridge;
  private final Realm realm;

  ToJs(Bridge bridge) {
    this.bridge = bridge;
    this.realm = bridge.host.realm();
  }

  Object convert(@Nullable Object copy) {
    if (copy == null) {
      return Json.NULL;
    } else if (copy instanceof String || copy instanceof Number) {
      return realm.toJs(copy);
    } else if (copy instanceof List<?> list) {
      List<Object> elements = new ArrayList<>(list.size());
      list.forEach(element -> elements.add(convert(element)));
      return realm.toJs(elements);
    } else if (copy instanceof Map<?, ?> map) {
      return fromMap(map);
    } else if (copy instanceof byte[] bytes) {
      // The same copy may go to every runtime of a pool.
      return help("toBuffer", (Object) bytes.clone());
    } else if (copy instanceof Instant time) {
      long millis = time.toEpochMilli();
      return help("toDate", millis, Instant.ofEpochMilli(millis).equals(time) ? null : time);
    } else if (copy instanceof CompletionStage<?> stage) {
      return toPromise(stage);
    } else if (copy instanceof JsException error) {
      return toError(error);
    } else if (copy instanceof HostFunction function) {
      return realm.toJs((NativeFunction) arguments -> callJava(function, arguments));
    } else if (copy instanceof Form.Signal) {
      return bridge.signal();
    } else if (copy instanceof Form.Feed feed) {
      return help("toReadable", convert(feed.next()), convert(feed.close()), feed.isBytes());
    } else if (copy instanceof Form.Returning returning) {
      return takeBack(returning.ref(), returning.elsewhere());
    }
    return realm.toJs(copy);
  }

  private Object takeBack(@Nullable Ref ref, @Nullable HostFunction elsewhere) {
    if (ref != null && ref.home().equals(bridge.runner)) {
      return bridge.valueOf(ref);
    } else if (elsewhere == null) {
      throw new JsError(JsError.Type.TYPE_ERROR, "This JsObject belongs to another runtime.")
          .with("code", "ERR_NOT_CONVERTIBLE");
    }
    return convert(elsewhere);
  }

  private Object fromMap(Map<?, ?> map) {
    if (map.keySet().stream().allMatch(String.class::isInstance)) {
      Map<Object, Object> fields = new LinkedHashMap<>();
      map.forEach((key, value) -> fields.put(key, convert(value)));
      return realm.toJs(fields);
    }
    List<Object> entries = new ArrayList<>();
    map.forEach((key, value) -> entries.add(convert(Arrays.asList(key, value))));
    return help("toMap", entries);
  }

  private Object callJava(HostFunction function, Arguments arguments) {
    List<@Nullable Object> copies = new ToJava(bridge).copyArguments(arguments);
    Object result;
    try {
      result = bridge.runner.callHost(function, bridge.runner.runningErrand(), copies);
    } catch (JsException failure) {
      return bridge.raise(failure);
    }
    return convert(result);
  }

  /** It settles in the context that made it, so a rejection is laid to the right call. */
  private Object toPromise(CompletionStage<?> stage) {
    Object resolvers = help("toPromise");
    Object context = bridge.errands.currentContext();
    var waiting = bridge.host.loop().openHandle("CompletionStage");
    stage.whenComplete(
        (copy, failure) ->
            bridge.runner.post(
                () -> {
                  waiting.close();
                  bridge.errands.runIn(context, () -> settle(resolvers, copy, failure));
                }));
    return realm.get(resolvers, "promise");
  }

  private void settle(Object resolvers, @Nullable Object copy, @Nullable Throwable failure) {
    Object outcome;
    boolean isKept = false;
    try {
      outcome = convert(failure == null ? copy : failure);
      isKept = failure == null;
    } catch (RuntimeException refused) {
      Thrown thrown = Thrown.of(refused);
      if (thrown == null && !(refused instanceof JsError)) {
        throw refused;
      }
      outcome = thrown == null ? refused : thrown.value();
    }
    realm.call(realm.get(resolvers, isKept ? "resolve" : "reject"), null, outcome);
  }

  private Object toError(JsException js) {
    Map<String, @Nullable Object> properties = new LinkedHashMap<>(js.properties());
    js.code().ifPresent(code -> properties.putIfAbsent("code", code));
    js.jsStack().ifPresent(stack -> properties.put("stack", stack));
    Throwable origin = js.getCause();
    if (origin instanceof JsException) {
      properties.put("cause", origin);
      origin = null;
    }
    return help("toError", js.name(), js.jsMessage(), convert(properties), origin);
  }

  private Object help(String name, @Nullable Object... arguments) {
    return bridge.help("values", name, arguments);
  }
}
