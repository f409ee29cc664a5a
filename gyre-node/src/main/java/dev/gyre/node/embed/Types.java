package dev.gyre.node.embed;

import static dev.gyre.node.embed.Generics.argument;
import static dev.gyre.node.embed.Generics.rawClass;

import dev.gyre.node.engine.realm.Misfit;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fits a copy of a JavaScript value to the Java type that was asked for. Only a fraction that is
 * asked for as a float rounds. What does not fit is a {@link Misfit}.
 */
final class Types {
  private static final Map<Class<?>, Function<BigDecimal, Object>> EXACT_NUMBERS =
      Map.of(
          Integer.class, BigDecimal::intValueExact,
          Long.class, BigDecimal::longValueExact,
          Short.class, BigDecimal::shortValueExact,
          Byte.class, BigDecimal::byteValueExact,
          BigInteger.class, BigDecimal::toBigIntegerExact,
          BigDecimal.class, number -> number);

  private Types() {}

  static @Nullable Object convert(@Nullable Object value, Type type) {
    if (type instanceof WildcardType wildcard) {
      return convert(value, wildcard.getUpperBounds()[0]);
    }
    Class<?> declared = rawClass(type);
    Class<?> wanted = MethodType.methodType(declared).wrap().returnType();
    if (wanted == Void.class) {
      return null;
    } else if (wanted == Optional.class) {
      return Optional.ofNullable(convert(value, argument(type, 0)));
    } else if (value == null) {
      if (declared.isPrimitive()) {
        throw unfit(null, type);
      }
      return null;
    } else if (wanted.isInstance(value) && !(type instanceof ParameterizedType)) {
      return value;
    }
    Object converted = reshape(value, wanted, type);
    if (!wanted.isInstance(converted)) {
      throw unfit(value, type);
    }
    return converted;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private static Object reshape(Object value, Class<?> wanted, Type type) {
    if (value instanceof Number number) {
      return toNumber(number, wanted);
    } else if (value instanceof String name && wanted.isEnum()) {
      return Arrays.stream(wanted.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findAny()
          .orElseThrow(() -> unfit(value, type));
    } else if (value instanceof List<?> list) {
      return toSequence(list, wanted, type);
    } else if (value instanceof Map<?, ?> map) {
      return wanted.isRecord() ? toRecord(map, wanted, type) : toMap(map, type);
    } else if (value instanceof CompletableFuture<?> future) {
      return future.thenApply(result -> convertPromised(result, argument(type, 0)));
    } else if (value instanceof JsStream stream && wanted == Flow.Publisher.class) {
      return stream.of(argument(type, 0));
    }
    return value;
  }

  private static @Nullable Object convertPromised(@Nullable Object result, Type type) {
    try {
      return convert(result, type);
    } catch (Misfit misfit) {
      throw misfit.forJava("result");
    }
  }

  private static Object toNumber(Number number, Class<?> wanted) {
    if (wanted == Double.class || wanted == Float.class) {
      Number near =
          wanted == Float.class ? (Number) number.floatValue() : (Number) number.doubleValue();
      if (!standsFor(near.doubleValue(), number)) {
        throw unfit(number, wanted);
      }
      return near;
    }
    try {
      Function<BigDecimal, Object> exact = EXACT_NUMBERS.get(wanted);
      return exact == null ? number : exact.apply(toDecimal(number));
    } catch (ArithmeticException | NumberFormatException inexact) {
      throw unfit(number, wanted);
    }
  }

  /** A whole number must be kept exactly, and any other must not overflow or vanish. */
  private static boolean standsFor(double near, Number number) {
    if (number instanceof Double value) {
      return Double.isFinite(near) == Double.isFinite(value) && (near == 0) == (value == 0);
    }
    return Double.isFinite(near) && new BigDecimal(near).compareTo(toDecimal(number)) == 0;
  }

  /** The text of a large double is only near its value, whereas that of 0.1 is what was meant. */
  private static BigDecimal toDecimal(Number number) {
    return number instanceof Double value && value == Math.rint(value)
        ? new BigDecimal(value)
        : new BigDecimal(number.toString());
  }

  private static Object toSequence(List<?> list, Class<?> wanted, Type type) {
    Type elementType = wanted.isArray() ? wanted.getComponentType() : argument(type, 0);
    List<@Nullable Object> elements = new ArrayList<>(list.size());
    try {
      for (Object element : list) {
        elements.add(convert(element, elementType));
      }
    } catch (Misfit misfit) {
      throw misfit.inElement(elements.size());
    }
    if (wanted.isArray()) {
      Object array = Array.newInstance(wanted.getComponentType(), elements.size());
      for (int i = 0; i < elements.size(); i++) {
        Array.set(array, i, elements.get(i));
      }
      return array;
    }
    return wanted == Set.class ? toSet(elements) : Collections.unmodifiableList(elements);
  }

  private static Object toSet(List<@Nullable Object> elements) {
    Set<@Nullable Object> set = new LinkedHashSet<>();
    for (Object element : elements) {
      if (!set.add(element)) {
        throw new Misfit("A Set would drop this element, which equals an earlier one.")
            .inElement(set.size());
      }
    }
    return Collections.unmodifiableSet(set);
  }

  private static Object toMap(Map<?, ?> map, Type type) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          try {
            Object fitted = convert(key, argument(type, 0));
            if (entries.containsKey(fitted)) {
              throw new Misfit("Two keys are the same key of " + type.getTypeName() + ".");
            }
            entries.put(fitted, convert(value, argument(type, 1)));
          } catch (Misfit misfit) {
            throw key instanceof String
                ? misfit.inField(key)
                : misfit.inElement(String.valueOf(key));
          }
        });
    return Collections.unmodifiableMap(entries);
  }

  private static Object toRecord(Map<?, ?> fields, Class<?> record, Type type) {
    RecordComponent[] components = record.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      String name = components[i].getName();
      try {
        if (!fields.containsKey(name)) {
          checkMayLack(components[i], fields);
        }
        values[i] =
            convert(fields.get(name), Generics.resolve(components[i].getGenericType(), type));
      } catch (Misfit misfit) {
        throw misfit.inField(name);
      }
    }
    try {
      Constructor<?> constructor = record.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (InvocationTargetException refused) {
      throw new Misfit(record.getName() + " refused " + fields.keySet(), refused.getCause());
    } catch (ReflectiveOperationException closed) {
      throw new IllegalArgumentException("Cannot create a " + record.getName(), closed);
    }
  }

  /**
   * A record may pick from an object's fields, and an object may leave fields out. Both at once is
   * what a misspelt name looks like, which would lose a value and give null for it.
   */
  private static void checkMayLack(RecordComponent component, Map<?, ?> fields) {
    Class<?> record = component.getDeclaringRecord();
    Set<?> others = new LinkedHashSet<>(fields.keySet());
    Arrays.stream(record.getRecordComponents()).forEach(each -> others.remove(each.getName()));
    boolean isOptional =
        component.getType() == Optional.class
            || component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    if (component.getType().isPrimitive() || !(isOptional || others.isEmpty())) {
      throw new Misfit(
          "%s.%s is missing from an object that has %s. If it may be, make it an Optional."
              .formatted(record.getSimpleName(), component.getName(), fields.keySet()));
    }
  }

  private static Misfit unfit(@Nullable Object value, Type type) {
    String found = describe(value);
    String wanted =
        type == JsStream.class
            ? "a Readable, an async iterable or an iterator"
            : type.getTypeName();
    return new Misfit("Expected " + wanted + ", but JavaScript gave " + found + ".");
  }

  private static String describe(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof JsStream) {
      return "a stream or an iterator, which is a Flow.Publisher";
    } else if (value instanceof Call) {
      return "a promise";
    }
    return value instanceof Map
        ? "an object"
        : value instanceof List ? "an array" : "a " + value.getClass().getSimpleName();
  }
}
