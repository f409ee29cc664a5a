package dev.gyre.node.embed;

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
import org.jspecify.annotations.Nullable;

/**
 * Copies Java values, on the thread that has them, into the few forms that {@link Bridge} knows. No
 * other Java object ever reaches a script.
 */
final class JavaValues {
  private static final int DEEPEST = 500;
  private static final long LARGEST_EXACT = 1L << 53;

  private JavaValues() {}

  static @Nullable Object copy(@Nullable Object value) {
    return copy(value, 0);
  }

  /** A lone null is passed as a null array. */
  static List<@Nullable Object> copyArguments(@Nullable Object @Nullable [] arguments) {
    return copyAll(Arrays.asList(arguments == null ? new Object[1] : arguments), 0);
  }

  private static @Nullable Object copy(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("The value contains itself, or is nested too deep.");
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
    }
    return copyContainer(value, depth + 1);
  }

  private static boolean isKept(Object value) {
    return value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Double
        || value instanceof BigInteger
        || value instanceof Instant
        || value instanceof CompletionStage
        || value instanceof JavaFunction
        || value instanceof JsFunction;
  }

  private static Object copyContainer(Object value, int depth) {
    if (value instanceof Collection<?> elements) {
      return copyAll(elements, depth);
    } else if (value instanceof Map<?, ?> map) {
      return copyMap(map, depth);
    } else if (value.getClass().isArray()) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) {
        elements.add(copy(Array.get(value, i), depth));
      }
      return elements;
    } else if (value instanceof Record) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        fields.put(component.getName(), Interfaces.invoke(component.getAccessor(), value));
      }
      return copyMap(fields, depth);
    }
    throw new IllegalArgumentException(
        "A "
            + value.getClass().getName()
            + " has no JavaScript form. Pass a record, map, list or string.");
  }

  private static List<@Nullable Object> copyAll(Collection<?> elements, int depth) {
    List<@Nullable Object> copies = new ArrayList<>(elements.size());
    for (Object element : elements) {
      copies.add(copy(element, depth));
    }
    return copies;
  }

  static Map<@Nullable Object, @Nullable Object> copyMap(Map<?, ?> map, int depth) {
    Map<@Nullable Object, @Nullable Object> copies = new LinkedHashMap<>();
    map.forEach((key, value) -> copies.put(copy(key, depth), copy(value, depth)));
    return copies;
  }
}
