package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.permissions.Denied;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the generated glue of the bindings calls. */
public final class Glue {
  private Glue() {}

  public static <T, R> @Nullable R let(@Nullable T value, Function<T, R> use) {
    return value == null ? null : use.apply(value);
  }

  public static <T> List<?> each(List<T> values, Function<T, ?> convert) {
    return values.stream().map(convert).toList();
  }

  public static <T> Map<String, ?> each(Map<String, T> values, Function<T, ?> convert) {
    Map<String, Object> converted = new LinkedHashMap<>();
    values.forEach((key, value) -> converted.put(key, convert.apply(value)));
    return converted;
  }

  /** Makes a job in the way that the first argument asks for. */
  public static <T> @Nullable Object make(Arguments args, Job<T> job, Function<T, ?> toJs)
      throws IOException {
    if (args.isNullish(0)) {
      return toJs.apply(job.now());
    }
    job.later(args.completion(0, job instanceof PoolJob<T> pure ? pure.name() : ""), toJs);
    return null;
  }

  /** Returns a map of keys and values that take turns. */
  public static Map<Object, @Nullable Object> object(@Nullable Object... members) {
    Map<Object, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      object.put(requireNonNull(members[i]), members[i + 1]);
    }
    return object;
  }

  /** Returns an error whose {@code code} is a refusal's, or the name of the errno. */
  public static JsError toJs(IOException failure) {
    if (failure instanceof Denied denied) {
      return denied.toJs();
    }
    String code = requireNonNull(JdkFailures.errnoOf(failure)).name();
    return new JsError(JsError.Type.ERROR, code + ": " + failure.getMessage()).with("code", code);
  }
}
