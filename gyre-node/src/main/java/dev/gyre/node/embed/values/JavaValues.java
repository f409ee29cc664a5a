package dev.gyre.node.embed.values;

import dev.gyre.node.embed.JavaFunction;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.CallerContext;
import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.embed.calls.HostFunction;
import dev.gyre.node.engine.realm.Misfit;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies Java values, on the thread that has them, into the few forms that {@link Form} lists. No
 * other Java object ever reaches a script.
 */
public final class JavaValues {
  private static final int DEEPEST = 500;
  private static final long LARGEST_EXACT = 1L << 53;
  private static final Instant LAST_DATE = Instant.ofEpochMilli(8_640_000_000_000_000L);
  private static final Instant FIRST_DATE = Instant.ofEpochMilli(-LAST_DATE.toEpochMilli());

  private final List<Converter<?, ?>> given;
  private final CallerContext context;
  private final Function<Object, @Nullable Form> returning;
  private final Map<Class<?>, Optional<Converter<?, ?>>> converters = new ConcurrentHashMap<>();

  /**
   * Makes a copier that any thread may use.
   *
   * @param returning gives the form of a value that came from JavaScript, or else null
   */
  public JavaValues(
      List<Converter<?, ?>> given,
      CallerContext context,
      Function<Object, @Nullable Form> returning) {
    this.given = new ArrayList<>(given);
    Collections.reverse(this.given);
    this.given.addAll(Converter.EVERYDAY);
    this.context = context;
    this.returning = returning;
  }

  /**
   * Returns the copy.
   *
   * @param name what a refusal calls the value
   */
  public @Nullable Object copy(@Nullable Object value, String name) {
    try {
      return copy(value, 0);
    } catch (Misfit misfit) {
      throw misfit.forJava(name);
    }
  }

  /** A lone null is passed as a null array. */
  public List<@Nullable Object> copyArguments(@Nullable Object @Nullable [] arguments) {
    try {
      return copyAll(Arrays.asList(arguments == null ? new Object[1] : arguments), 0);
    } catch (Misfit misfit) {
      throw misfit.forJava("arguments");
    }
  }

  private @Nullable Object copy(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new Misfit("The value contains itself, or is nested too deep.");
    } else if (value == null) {
      return null;
    }
    Optional<Converter<?, ?>> converter = converters.computeIfAbsent(value.getClass(), this::find);
    if (converter.isPresent()) {
      Object form = converter.get().formOf(value);
      return converter.get().type().isInstance(form)
          ? copyAsItIs(form, depth)
          : copy(form, depth + 1);
    }
    return copyAsItIs(value, depth);
  }

  private Optional<Converter<?, ?>> find(Class<?> type) {
    return given.stream().filter(each -> each.type().isAssignableFrom(type)).findFirst();
  }

  private @Nullable Object copyAsItIs(@Nullable Object value, int depth) {
    if (value == null || isKept(value)) {
      return value;
    } else if (value instanceof Long number) {
      return number > LARGEST_EXACT || number < -LARGEST_EXACT ? BigInteger.valueOf(number) : value;
    } else if (value instanceof Float || value instanceof Short || value instanceof Byte) {
      return ((Number) value).doubleValue();
    } else if (value instanceof CharSequence || value instanceof Character) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Optional<?> optional) {
      return copy(optional.orElse(null), depth);
    } else if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? copy(number.getAsLong(), depth) : null;
    } else if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Instant time) {
      if (time.isBefore(FIRST_DATE) || time.isAfter(LAST_DATE)) {
        throw new Misfit("No Date reaches as far as " + time + ".");
      }
      return time;
    }
    Object live = copyLive(value, depth + 1);
    return live != null ? live : copyContainer(value, depth + 1);
  }

  /** Returns null unless the value is one that goes on acting after it has crossed. */
  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private @Nullable Object copyLive(Object value, int depth) {
    if (value instanceof JavaFunction function) {
      return function(function);
    } else if (value instanceof CompletionStage<?> stage) {
      return promise(stage);
    } else if (value instanceof Throwable failure) {
      return error(failure, depth);
    } else if (value instanceof InputStream in) {
      return feed(Flows.of(in), true);
    } else if (value instanceof Flow.Publisher<?> publisher) {
      return feed(Flows.of(publisher), false);
    }
    return returning.apply(value);
  }

  private Form feed(Flows.Source source, boolean isBytes) {
    return new Form.Feed(function(source.next()), function(source.close()), isBytes);
  }

  public HostFunction function(JavaFunction function) {
    return (captured, arguments) -> {
      try {
        return context.within(captured, () -> copy(function.call(arguments), "result"));
      } catch (OutOfMemoryError fatal) {
        throw fatal;
      } catch (Exception | Error failure) {
        throw error(failure, 0);
      }
    };
  }

  private CompletableFuture<@Nullable Object> promise(CompletionStage<?> stage) {
    CompletableFuture<@Nullable Object> copy = new CompletableFuture<>();
    stage
        .thenApply(value -> copy.complete(copy(value, "result")))
        .exceptionally(failure -> copy.completeExceptionally(error(failure, 0)));
    return copy;
  }

  /**
   * Of an exception of Java's, a script learns the simple name and the message and no more. The
   * exception stays the cause, should the error come back.
   */
  private JsException error(Throwable failure, int depth) {
    Throwable cause = failure.getCause();
    if (failure instanceof CompletionException && cause != null) {
      return error(cause, depth);
    } else if (failure instanceof JsException js) {
      Map<String, @Nullable Object> properties = new LinkedHashMap<>();
      js.properties().forEach((name, value) -> properties.put(name, copyOrShow(value, depth + 1)));
      return new JsException(
          js.name(),
          js.jsMessage(),
          js.code().orElse(null),
          js.jsStack().orElse(null),
          properties,
          cause instanceof JsException && depth < DEEPEST ? error(cause, depth + 1) : cause);
    }
    String message = failure.getMessage() == null ? "" : failure.getMessage();
    return new JsException(
        failure.getClass().getSimpleName(), message, null, null, Map.of(), failure);
  }

  /** A refusal here would hide the error itself. */
  private @Nullable Object copyOrShow(@Nullable Object value, int depth) {
    try {
      return copy(value, depth);
    } catch (RuntimeException refused) {
      return "a value that has no JavaScript form";
    }
  }

  private static boolean isKept(Object value) {
    return value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Double
        || value instanceof BigInteger
        || value instanceof Form;
  }

  private @Nullable Object copyContainer(Object value, int depth) {
    if (value instanceof Collection<?> elements) {
      return copyAll(elements, depth);
    } else if (value instanceof Map<?, ?> map) {
      return copyMap(map, depth);
    } else if (value.getClass().isArray()) {
      return copyAll(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          depth);
    }
    Trees trees = Trees.of(value.getClass());
    if (trees != null) {
      return copy(trees.toData(value), depth);
    } else if (!Beans.isBean(value.getClass())) {
      throw new Misfit(
          "A "
              + value.getClass().getName()
              + " has no JavaScript form. Pass a record, a class with getters, a map or a list, or"
              + " add a converter.");
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Beans.Property property : Beans.of(value.getClass())) {
      try {
        if (property.isReadable()) {
          fields.put(property.name, copy(property.read(value), depth));
        }
      } catch (Misfit misfit) {
        throw misfit.inField(property.name);
      }
    }
    return fields;
  }

  private List<@Nullable Object> copyAll(Collection<?> elements, int depth) {
    List<@Nullable Object> copies = new ArrayList<>(elements.size());
    try {
      for (Object element : elements) {
        copies.add(copy(element, depth));
      }
    } catch (Misfit misfit) {
      throw misfit.inElement(copies.size());
    }
    return copies;
  }

  private Map<@Nullable Object, @Nullable Object> copyMap(Map<?, ?> map, int depth) {
    Map<@Nullable Object, @Nullable Object> copies = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          try {
            Object copy = asKey(copy(key, depth));
            if (copies.containsKey(copy)) {
              throw new Misfit("Two keys of a Map are the same key in JavaScript.");
            }
            copies.put(copy, copy(value, depth));
          } catch (Misfit misfit) {
            throw key instanceof String
                ? misfit.inField(key)
                : misfit.inElement(String.valueOf(key));
          }
        });
    return copies;
  }

  /** To a JavaScript Map, 1, 1L and 1.0 are one key, and so are both zeros. */
  private static @Nullable Object asKey(@Nullable Object copy) {
    return copy instanceof Number number && !(copy instanceof BigInteger)
        ? (Object) (number.doubleValue() + 0.0)
        : copy;
  }
}
