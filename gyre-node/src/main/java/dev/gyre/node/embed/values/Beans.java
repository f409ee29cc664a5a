package dev.gyre.node.embed.values;

import dev.gyre.node.engine.realm.Misfit;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties of a record, or of a class with getters, setters or public fields. */
public final class Beans {
  private static final Pattern ACCESSOR = Pattern.compile("(get|is|set)(\\p{Lu}+)(.*)");
  private static final String JACKSON = "com.fasterxml.jackson.annotation.";

  /** A property, by whichever of its members the class has. */
  static final class Property {
    final String javaName;
    @Nullable Field field;
    @Nullable Method getter;
    @Nullable Method setter;

    /** What its setter or else its field takes. */
    @Nullable AnnotatedType written;

    /** Its name in JavaScript. */
    String name;

    boolean isHidden;

    Property(String javaName) {
      this.javaName = javaName;
      this.name = javaName;
    }

    boolean isReadable() {
      return !isHidden && (getter != null || (field != null && isPublic(field)));
    }

    @Nullable Object read(Object bean) {
      try {
        return getter != null
            ? invoke(getter, bean)
            : opened(Objects.requireNonNull(field)).get(bean);
      } catch (IllegalAccessException closed) {
        throw new Misfit("Cannot read " + field, closed);
      }
    }

    Stream<AnnotatedElement> members() {
      return Stream.<AnnotatedElement>of(field, getter, setter).filter(Objects::nonNull);
    }
  }

  private static final ClassValue<List<Property>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
          return find(type);
        }
      };

  private Beans() {}

  /** The JDK's classes are no data, whatever getters they have: a Thread, say, or a Class. */
  static boolean isBean(Class<?> type) {
    return type.isRecord() || (!isOfTheJdk(type) && !of(type).isEmpty());
  }

  private static boolean isOfTheJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
  }

  /** Returns the properties, in the order of their fields. */
  static List<Property> of(Class<?> type) {
    return PROPERTIES.get(type);
  }

  private static List<Property> find(Class<?> type) {
    Map<String, Property> all = new LinkedHashMap<>();
    List<Class<?>> lineage = new ArrayList<>();
    for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
      if (!type.isRecord() && isOfTheJdk(each)) {
        // Its state is out of reach.
        return List.of();
      }
      lineage.add(each);
    }
    Collections.reverse(lineage);
    lineage.stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
        .forEach(field -> all.computeIfAbsent(field.getName(), Property::new).field = field);
    if (type.isRecord()) {
      for (var component : type.getRecordComponents()) {
        all.computeIfAbsent(component.getName(), Property::new).getter = component.getAccessor();
      }
    } else {
      Arrays.stream(type.getMethods())
          .filter(method -> !isOfTheJdk(method.getDeclaringClass()))
          .filter(method -> !Modifier.isStatic(method.getModifiers()))
          .sorted(Comparator.comparing(Method::isBridge).thenComparing(Method::toString))
          .forEach(method -> addAccessor(method, all));
    }
    for (Property property : all.values()) {
      heedJackson(property, type);
      if (property.setter != null) {
        property.written = property.setter.getAnnotatedParameterTypes()[0];
      } else if (property.field != null) {
        property.written = property.field.getAnnotatedType();
      }
    }
    return all.values().stream()
        .filter(each -> each.isReadable() || each.getter != null || each.setter != null)
        .toList();
  }

  private static void addAccessor(Method method, Map<String, Property> all) {
    Matcher parts = ACCESSOR.matcher(method.getName());
    boolean reads = method.getParameterCount() == 0 && method.getReturnType() != void.class;
    if (!parts.matches() || (parts.group(1).equals("set") && method.getParameterCount() != 1)) {
      return;
    }
    String rest = method.getName().substring(parts.end(1));
    String name =
        all.keySet().stream()
            .filter(rest::equalsIgnoreCase)
            .findFirst()
            .orElse(parts.group(2).toLowerCase(Locale.ROOT) + parts.group(3));
    if (parts.group(1).equals("set")) {
      Property property = all.computeIfAbsent(name, Property::new);
      if (property.setter == null
          || (property.field != null
              && property.field.getType() == method.getParameterTypes()[0])) {
        property.setter = method;
      }
    } else if (reads) {
      Property property = all.computeIfAbsent(name, Property::new);
      property.getter = property.getter == null ? method : property.getter;
    }
  }

  /** What a service keeps out of its JSON, such as a password, it would keep from a script too. */
  private static void heedJackson(Property property, Class<?> type) {
    if (jackson(type, "JsonIgnoreProperties", "value") instanceof String[] names) {
      property.isHidden = Arrays.asList(names).contains(property.javaName);
    }
    for (AnnotatedElement member : property.members().toList()) {
      property.isHidden |=
          Boolean.TRUE.equals(jackson(member, "JsonIgnore", "value"))
              || jackson(member, "JsonBackReference", "value") != null
              || String.valueOf(jackson(member, "JsonProperty", "access")).equals("WRITE_ONLY");
      if (jackson(member, "JsonProperty", "value") instanceof String name && !name.isEmpty()) {
        property.name = name;
      }
    }
  }

  /** Returns an element of one of Jackson's annotations, or null. */
  static @Nullable Object jackson(AnnotatedElement on, String annotation, String element) {
    for (Annotation each : on.getAnnotations()) {
      if (each.annotationType().getName().equals(JACKSON + annotation)) {
        try {
          return invoke(each.annotationType().getMethod(element), each);
        } catch (NoSuchMethodException older) {
          return null;
        }
      }
    }
    return null;
  }

  private static boolean isPublic(Field field) {
    return Modifier.isPublic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers());
  }

  static <T extends AccessibleObject> T opened(T member) {
    if (!member.trySetAccessible()) {
      throw new Misfit("Gyre may not use " + member + ". Open its package to dev.gyre.node.");
    }
    return member;
  }

  /** Throws what the method throws, wrapping a checked exception in a CompletionException. */
  public static @Nullable Object invoke(
      Method method, Object receiver, @Nullable Object... arguments) {
    try {
      return opened(method).invoke(receiver, arguments);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause() instanceof RuntimeException cause
          ? cause
          : new CompletionException(thrown.getCause());
    } catch (IllegalAccessException closed) {
      throw new IllegalArgumentException("Cannot call " + method, closed);
    }
  }
}
