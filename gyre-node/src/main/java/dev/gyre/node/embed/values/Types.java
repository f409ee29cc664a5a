package dev.gyre.node.embed.values;

import static dev.gyre.node.embed.values.Generics.argument;
import static dev.gyre.node.embed.values.Generics.rawClass;

import dev.gyre.node.embed.calls.JsStream;
import dev.gyre.node.engine.realm.Misfit;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits a copy of a JavaScript value to the Java type that was asked for. Only a fraction that is
 * asked for as a float rounds. What does not fit is a {@link Misfit}.
 */
public final class Types {
  private static final Map<Class<?>, Function<BigDecimal, Object>> EXACT_NUMBERS =
      Map.of(
          Integer.class, BigDecimal::intValueExact,
          Long.class, BigDecimal::longValueExact,
          Short.class, BigDecimal::shortValueExact,
          Byte.class, BigDecimal::byteValueExact,
          BigInteger.class, BigDecimal::toBigIntegerExact,
          BigDecimal.class, number -> number);

  private static final ClassValue<Class<?>> BOXES =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> primitive) {
          return MethodType.methodType(primitive).wrap().returnType();
        }
      };

  /** For a type that the unmodifiable lists, sets and maps are not. */
  private static final List<Supplier<Object>> CONTAINERS =
      List.of(ArrayList::new, LinkedHashSet::new, TreeSet::new, LinkedHashMap::new, TreeMap::new);

  private final Map<Class<?>, Converter<?, ?>> converters = new HashMap<>();

  /** Of two converters for one type, the later counts, and any counts before Gyre's own. */
  public Types(List<Converter<?, ?>> given) {
    Stream.concat(Converter.EVERYDAY.stream(), given.stream())
        .forEach(converter -> converters.put(converter.type(), converter));
  }

  public @Nullable Object convert(@Nullable Object value, Type type) {
    if (type instanceof WildcardType wildcard) {
      return convert(value, wildcard.getUpperBounds()[0]);
    }
    Class<?> declared = rawClass(type);
    Class<?> wanted = declared.isPrimitive() ? BOXES.get(declared) : declared;
    if (wanted == Void.class) {
      return null;
    } else if (wanted == Optional.class) {
      return Optional.ofNullable(convert(value, argument(type, 0)));
    }
    Converter<?, ?> converter = converters.get(wanted);
    Trees trees = converter == null ? Trees.of(wanted) : null;
    if (value == null) {
      if (declared.isPrimitive()) {
        throw unfit(null, type);
      }
      Object nullNode = trees == null ? null : trees.toTree(null);
      return wanted.isInstance(nullNode) ? nullNode : null;
    } else if (wanted.isInstance(value) && !(type instanceof ParameterizedType)) {
      return value;
    }
    Object converted;
    if (converter != null
        && (isForm(value, converter) || !Converter.EVERYDAY.contains(converter))) {
      converted = converter.valueOf(Objects.requireNonNull(convert(value, converter.form())));
    } else {
      converted = trees != null ? trees.toTree(value) : reshape(value, wanted, type);
    }
    if (!wanted.isInstance(converted)) {
      throw unfit(value, type);
    }
    return converted;
  }

  private static boolean isForm(Object value, Converter<?, ?> converter) {
    return converter.form().isInstance(value);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private Object reshape(Object value, Class<?> wanted, Type type) {
    if (value instanceof Number number) {
      return toNumber(number, wanted);
    } else if (value instanceof String name && wanted.isEnum()) {
      return Arrays.stream(wanted.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findAny()
          .orElseThrow(() -> unfit(value, type));
    } else if (value instanceof String text) {
      return fromText(text, wanted);
    } else if (value instanceof Instant time && wanted == OffsetDateTime.class) {
      return time.atOffset(ZoneOffset.UTC);
    } else if (value instanceof Instant time && wanted == ZonedDateTime.class) {
      return time.atZone(ZoneOffset.UTC);
    } else if (value instanceof byte[] bytes && wanted == InputStream.class) {
      return new ByteArrayInputStream(bytes);
    } else if (value instanceof JsStream stream && wanted == InputStream.class) {
      return Flows.toInput(stream);
    } else if (value instanceof List<?> list) {
      return toSequence(list, wanted, type);
    } else if (value instanceof Map<?, ?> map) {
      return Beans.isBean(wanted) ? Assembly.make(map, type, this) : toMap(map, wanted, type);
    } else if (value instanceof CompletableFuture<?> future) {
      return future.thenApply(result -> convertPromised(result, argument(type, 0)));
    } else if (value instanceof JsStream stream && wanted == Flow.Publisher.class) {
      return stream.of(item -> convert(item, argument(type, 0)));
    }
    return value;
  }

  private static Object fromText(String text, Class<?> wanted) {
    try {
      if (wanted == Instant.class) {
        return Instant.parse(text);
      }
    } catch (DateTimeParseException unparsed) {
      throw new Misfit("This is no Instant. " + unparsed.getMessage(), unparsed);
    }
    return wanted == Character.class && text.length() == 1 ? (Object) text.charAt(0) : text;
  }

  private @Nullable Object convertPromised(@Nullable Object result, Type type) {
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

  private Object toSequence(List<?> list, Class<?> wanted, Type type) {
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
    return asContainer(
        Set.class.isAssignableFrom(wanted)
            ? toSet(elements)
            : Collections.unmodifiableList(elements),
        wanted);
  }

  /** Returns the collection or map as an {@code ArrayList} or the like, if that is wanted. */
  @SuppressWarnings("unchecked") // The containers are new, and take anything.
  private static Object asContainer(Object contents, Class<?> wanted) {
    if (wanted.isInstance(contents)) {
      return contents;
    }
    Object container =
        CONTAINERS.stream().map(Supplier::get).filter(wanted::isInstance).findFirst().orElse(null);
    if (contents instanceof Map<?, ?> entries && container instanceof Map) {
      ((Map<Object, Object>) container).putAll(entries);
    } else if (contents instanceof Collection<?> elements && container instanceof Collection) {
      ((Collection<Object>) container).addAll(elements);
    } else {
      return contents;
    }
    return container;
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

  private Object toMap(Map<?, ?> map, Class<?> wanted, Type type) {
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
    return asContainer(Collections.unmodifiableMap(entries), wanted);
  }

  private static Misfit unfit(@Nullable Object value, Type type) {
    String found = describe(value);
    String wanted =
        type == JsStream.class
            ? "a Readable, an async iterable or an iterator"
            : type.getTypeName();
    return new Misfit("Expected " + wanted + ", but JavaScript gave " + found + ".");
  }

  static String describe(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof JsStream) {
      return "a stream or an iterator, which is a Flow.Publisher";
    } else if (value instanceof CompletableFuture) {
      return "a promise";
    }
    return value instanceof Map
        ? "an object"
        : value instanceof List ? "an array" : "a " + value.getClass().getSimpleName();
  }
}
