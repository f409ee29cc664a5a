package dev.gyre.node.embed;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Realm;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Turns what {@link JavaValues} made into JavaScript values, on the loop's thread. */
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
    } else if (copy instanceof List<?> list) {
      return realm.toJs(list.stream().map(this::convert).toList());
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
    } else if (copy instanceof JavaFunction function) {
      return realm.toJs((NativeFunction) arguments -> callJava(function, arguments));
    } else if (copy instanceof JsFunction function) {
      return function.runtime == bridge.runtime ? function.function : convert(forward(function));
    }
    return realm.toJs(copy);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private static JavaFunction forward(JsFunction function) {
    return arguments -> function.call(Object.class, arguments.toArray());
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

  private Object callJava(JavaFunction function, Arguments arguments) {
    List<@Nullable Object> copies = new ToJava(bridge).copyArguments(arguments);
    Object result;
    try {
      result = JavaValues.copy(function.call(copies), "result");
    } catch (OutOfMemoryError fatal) {
      throw fatal;
    } catch (Exception | Error failure) {
      return help("raise", toError(failure));
    }
    return convert(result);
  }

  /** It settles in the context that made it, so a rejection is laid to the right call. */
  private Object toPromise(CompletionStage<?> stage) {
    Object resolvers = help("toPromise");
    Object context = bridge.errands.currentContext();
    var waiting = bridge.host.loop().openHandle("CompletionStage");
    stage
        .thenApply(value -> JavaValues.copy(value, "result"))
        .whenComplete(
            (copy, failure) ->
                bridge.runtime.post(
                    () -> {
                      waiting.close();
                      bridge.errands.runIn(context, () -> settle(resolvers, copy, failure));
                    }));
    return realm.get(resolvers, "promise");
  }

  private void settle(Object resolvers, @Nullable Object copy, @Nullable Throwable failure) {
    Object resolver = realm.get(resolvers, failure == null ? "resolve" : "reject");
    realm.call(resolver, null, failure == null ? convert(copy) : toError(failure));
  }

  /** Of an exception of Java's, a script learns the simple name and the message and no more. */
  private Object toError(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return toError(failure.getCause());
    } else if (failure instanceof JsException js) {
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
    String message = failure.getMessage() == null ? "" : failure.getMessage();
    return help("toError", failure.getClass().getSimpleName(), message, Map.of(), failure);
  }

  private Object help(String name, @Nullable Object... arguments) {
    return bridge.help("values", name, arguments);
  }
}
