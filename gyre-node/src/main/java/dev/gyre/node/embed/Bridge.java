package dev.gyre.node.embed;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.DataCopier;
import dev.gyre.node.engine.JsError;
import dev.gyre.node.engine.Json;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.engine.Realm;
import dev.gyre.node.engine.Thrown;
import dev.gyre.node.host.Host;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Carries calls and values across. Only the loop's thread may use it. */
final class Bridge {
  private final JsRuntime runtime;
  private final Host host;
  private final Realm realm;
  private final DataCopier copier;
  private final Object folder;
  private @Nullable Object useExport;

  /**
   * Makes a bridge.
   *
   * @param folder where modules are looked for
   */
  Bridge(JsRuntime runtime, Host host, String folder) {
    this.runtime = runtime;
    this.host = host;
    this.realm = host.realm();
    this.copier = new DataCopier(realm, this::copySpecial);
    this.folder = realm.toJs(folder);
  }

  void useExport(Call<?> call, String specifier, String name, @Nullable List<?> arguments) {
    if (useExport == null) {
      useExport = function("host", "useExport");
    }
    realm.call(
        useExport, null, call, folder, specifier, name, arguments == null ? null : toJs(arguments));
  }

  void callFunction(Call<?> call, Object function, List<?> arguments) {
    realm.call(function("host", "callFunction"), null, call, function, toJs(arguments));
  }

  void step(Call<?> call, Object cursor, String method) {
    help("step", call, cursor, method);
  }

  void succeed(Call<?> call, Object value) {
    Object copy;
    try {
      copy = copier.copy(value);
    } catch (JsError unfit) {
      call.fail(toException(realm.toJs(unfit)));
      return;
    } catch (RuntimeException | StackOverflowError failure) {
      Thrown thrown = Thrown.of(failure);
      if (thrown == null) {
        throw failure;
      }
      call.fail(toException(thrown.value()));
      return;
    }
    call.succeed(copy);
  }

  JsException toException(Object error) {
    Arguments parts = realm.ask(function("values", "describeError"), error).array(0);
    return new JsException(
        parts.string(0),
        parts.string(1),
        parts.isNullish(2) ? null : parts.string(2),
        parts.isNullish(3) ? null : parts.string(3));
  }

  private @Nullable Object copySpecial(Object object) {
    Arguments sorted = realm.ask(function("values", "classify"), object).array(0);
    Object content = sorted.value(1);
    return switch (sorted.string(0)) {
      case "function" -> new JsFunction(runtime, content);
      case "stream" -> new JsStream(runtime, content);
      case "error" -> toException(content);
      case "date" ->
          Double.isNaN(sorted.number(1)) ? null : Instant.ofEpochMilli((long) sorted.number(1));
      case "map" -> copyEntries(sorted.array(1));
      case "promise" -> follow(content);
      case "object" -> copier.copyFields(object);
      default -> copier.copy(content);
    };
  }

  private Object copyEntries(Arguments entries) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.count(); i++) {
      Arguments entry = entries.array(i);
      map.put(copier.copy(entry.value(0)), copier.copy(entry.value(1)));
    }
    return Collections.unmodifiableMap(map);
  }

  /** A promise inside a value has no deadline, but like any call it fails if the runtime stops. */
  private Call<Object> follow(Object promise) {
    Call<Object> call =
        new Call<>(Object.class, null, (bridge, self) -> help("follow", self, promise));
    if (runtime.track(call)) {
      call.start(this);
    }
    return call;
  }

  /** Converts what {@link JavaValues} made. */
  Object toJs(@Nullable Object copy) {
    if (copy == null) {
      return Json.NULL;
    } else if (copy instanceof List<?> list) {
      return realm.toJs(list.stream().map(this::toJs).toList());
    } else if (copy instanceof Map<?, ?> map) {
      return mapToJs(map);
    } else if (copy instanceof byte[] bytes) {
      // The same copy may go to every runtime of a pool.
      return help("toBuffer", (Object) bytes.clone());
    } else if (copy instanceof Instant time) {
      return help("toDate", time.toEpochMilli());
    } else if (copy instanceof CompletionStage<?> stage) {
      return toPromise(stage);
    } else if (copy instanceof JavaFunction function) {
      return realm.toJs((NativeFunction) arguments -> callJava(function, arguments));
    } else if (copy instanceof JsFunction function) {
      return function.runtime == runtime ? function.function : toJs(forward(function));
    }
    return realm.toJs(copy);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private static JavaFunction forward(JsFunction function) {
    return arguments -> function.call(Object.class, arguments.toArray());
  }

  private Object mapToJs(Map<?, ?> map) {
    if (map.keySet().stream().allMatch(String.class::isInstance)) {
      Map<Object, Object> fields = new LinkedHashMap<>();
      map.forEach((key, value) -> fields.put(key, toJs(value)));
      return realm.toJs(fields);
    }
    List<Object> entries = new ArrayList<>();
    map.forEach((key, value) -> entries.add(toJs(Arrays.asList(key, value))));
    return help("toMap", entries);
  }

  private Object callJava(JavaFunction function, Arguments arguments) {
    List<@Nullable Object> copies = new ArrayList<>();
    for (int i = 0; i < arguments.count(); i++) {
      copies.add(copier.copy(arguments.value(i)));
    }
    Object result;
    try {
      result = JavaValues.copy(function.call(Collections.unmodifiableList(copies)));
    } catch (Exception failure) {
      throw toError(failure);
    }
    return toJs(result);
  }

  private Object toPromise(CompletionStage<?> stage) {
    Object resolvers = help("toPromise");
    var waiting = host.loop().openHandle("CompletionStage");
    stage
        .thenApply(JavaValues::copy)
        .whenComplete(
            (copy, failure) ->
                runtime.post(
                    () -> {
                      waiting.close();
                      Object settle = realm.get(resolvers, failure == null ? "resolve" : "reject");
                      realm.call(settle, null, failure == null ? toJs(copy) : toError(failure));
                    }));
    return realm.get(resolvers, "promise");
  }

  /** A script learns an exception's simple name and its message, and nothing else of it. */
  private static JsError toError(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return toError(failure.getCause());
    } else if (failure instanceof JsException js) {
      JsError error = new JsError(JsError.Type.ERROR, js.jsMessage()).with("name", js.name());
      return js.code().map(code -> error.with("code", code)).orElse(error);
    }
    String message = failure.getMessage();
    return new JsError(JsError.Type.ERROR, message == null ? "" : message)
        .with("name", failure.getClass().getSimpleName());
  }

  private Object help(String name, @Nullable Object... arguments) {
    return realm.call(function("values", name), null, arguments);
  }

  private Object function(String file, String name) {
    return realm.get(host.builtins().require("internal/embed/" + file), name);
  }
}
