package dev.gyre.node.embed;

import static dev.gyre.node.embed.Generics.argument;
import static dev.gyre.node.embed.Generics.rawClass;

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

/** Fits a copy of a JavaScript value to the Java type that was asked for. Only floats round. */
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
      return future.thenApply(result -> convert(result, argument(type, 0)));
    } else if (value instanceof JsStream stream && wanted == Flow.Publisher.class) {
      return stream.of(argument(type, 0));
    }
    return value;
  }

  private static Object toNumber(Number number, Class<?> wanted) {
    if (wanted == Double.class) {
      return number.doubleValue();
    } else if (wanted == Float.class) {
      return number.floatValue();
    }
    try {
      Function<BigDecimal, Object> exact = EXACT_NUMBERS.get(wanted);
      return exact == null ? number : exact.apply(toDecimal(number));
    } catch (ArithmeticException | NumberFormatException inexact) {
      throw unfit(number, wanted);
    }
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
    for (Object element : list) {
      elements.add(convert(element, elementType));
    }
    if (wanted.isArray()) {
      Object array = Array.newInstance(wanted.getComponentType(), elements.size());
      for (int i = 0; i < elements.size(); i++) {
        Array.set(array, i, elements.get(i));
      }
      return array;
    }
    return wanted == Set.class
        ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
        : Collections.unmodifiableList(elements);
  }

  private static Object toMap(Map<?, ?> map, Type type) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach(
        (key, value) ->
            entries.put(convert(key, argument(type, 0)), convert(value, argument(type, 1))));
    return Collections.unmodifiableMap(entries);
  }

  private static Object toRecord(Map<?, ?> fields, Class<?> record, Type type) {
    RecordComponent[] components = record.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      try {
        Type declared = Generics.resolve(components[i].getGenericType(), type);
        values[i] = convert(fields.get(components[i].getName()), declared);
      } catch (IllegalArgumentException unfit) {
        String field = record.getSimpleName() + "." + components[i].getName();
        throw new IllegalArgumentException(field + ": " + unfit.getMessage(), unfit);
      }
    }
    try {
      Constructor<?> constructor = record.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (InvocationTargetException refused) {
      throw new IllegalArgumentException(
          record.getName() + " refused " + fields.keySet(), refused.getCause());
    } catch (ReflectiveOperationException closed) {
      throw new IllegalArgumentException("Cannot create a " + record.getName(), closed);
    }
  }

  private static IllegalArgumentException unfit(@Nullable Object value, Type type) {
    String found =
        value == null || value instanceof Number || value instanceof Boolean
            ? String.valueOf(value)
            : value instanceof Map
                ? "an object"
                : value instanceof List ? "an array" : "a " + value.getClass().getSimpleName();
    String wanted = type == JsStream.class ? "a Readable or an async iterable" : type.getTypeName();
    return new IllegalArgumentException(
        "Expected " + wanted + ", but JavaScript gave " + found + ".");
  }
}
