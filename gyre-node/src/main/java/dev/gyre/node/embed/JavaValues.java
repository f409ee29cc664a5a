package dev.gyre.node.embed;

import dev.gyre.node.engine.realm.Misfit;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies Java values, on the thread that has them, into the few forms that {@link ToJs} knows. No
 * other Java object ever reaches a script.
 */
final class JavaValues {
  private static final int DEEPEST = 500;
  private static final long LARGEST_EXACT = 1L << 53;
  private static final Instant LAST_DATE = Instant.ofEpochMilli(8_640_000_000_000_000L);
  private static final Instant FIRST_DATE = Instant.ofEpochMilli(-LAST_DATE.toEpochMilli());

  private JavaValues() {}

  /**
   * Returns the copy.
   *
   * @param name what a refusal calls the value
   */
  static @Nullable Object copy(@Nullable Object value, String name) {
    try {
      return copy(value, 0);
    } catch (Misfit misfit) {
      throw misfit.forJava(name);
    }
  }

  /** A lone null is passed as a null array. */
  static List<@Nullable Object> copyArguments(@Nullable Object @Nullable [] arguments) {
    try {
      return copyAll(Arrays.asList(arguments == null ? new Object[1] : arguments), 0);
    } catch (Misfit misfit) {
      throw misfit.forJava("arguments");
    }
  }

  private static @Nullable Object copy(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new Misfit("The value contains itself, or is nested too deep.");
    } else if (value == null || isKept(value)) {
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
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Instant time) {
      if (time.isBefore(FIRST_DATE) || time.isAfter(LAST_DATE)) {
        throw new Misfit("No Date reaches as far as " + time + ".");
      }
      return time;
    }
    return copyContainer(value, depth + 1);
  }

  private static boolean isKept(Object value) {
    return value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Double
        || value instanceof BigInteger
        || value instanceof CompletionStage
        || value instanceof JavaFunction
        || value instanceof JsFunction
        || value instanceof JsException;
  }

  private static Object copyContainer(Object value, int depth) {
    if (value instanceof Collection<?> elements) {
      return copyAll(elements, depth);
    } else if (value instanceof Map<?, ?> map) {
      return copyMap(map, depth);
    } else if (value.getClass().isArray()) {
      return copyAll(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          depth);
    } else if (value instanceof Record) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        fields.put(component.getName(), Interfaces.invoke(component.getAccessor(), value));
      }
      return copyMap(fields, depth);
    }
    throw new Misfit(
        "A "
            + value.getClass().getName()
            + " has no JavaScript form. Pass a record, map, list or string.");
  }

  private static List<@Nullable Object> copyAll(Collection<?> elements, int depth) {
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

  private static Map<@Nullable Object, @Nullable Object> copyMap(Map<?, ?> map, int depth) {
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
