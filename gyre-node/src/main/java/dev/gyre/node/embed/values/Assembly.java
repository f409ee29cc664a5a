package dev.gyre.node.embed.values;

import dev.gyre.node.embed.values.Beans.Property;
import dev.gyre.node.engine.realm.Misfit;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a record or another class is made of an object's fields.
 *
 * @param passed the property for each of the constructor's parameters
 * @param declared the type of each, which is slow to look up
 * @param isGuessed whether those were matched by the order and types of the class's fields
 * @param set the properties that are set afterwards
 */
record Assembly(
    Constructor<?> constructor,
    List<Property> passed,
    List<AnnotatedType> declared,
    boolean isGuessed,
    List<Property> set) {
  private Assembly(
      Constructor<?> constructor, List<Property> passed, boolean isGuessed, List<Property> set) {
    this(Beans.opened(constructor), passed, typesOf(constructor), isGuessed, set);
  }

  private static List<AnnotatedType> typesOf(Constructor<?> constructor) {
    RecordComponent[] components = constructor.getDeclaringClass().getRecordComponents();
    return components == null
        ? List.of(constructor.getAnnotatedParameterTypes())
        : Stream.of(components).map(RecordComponent::getAnnotatedType).toList();
  }

  private static final ClassValue<Assembly> OF =
      new ClassValue<>() {
        @Override
        protected Assembly computeValue(Class<?> type) {
          return plan(type);
        }
      };

  static Object make(Map<?, ?> fields, Type type, Types types) {
    Assembly plan = OF.get(Generics.rawClass(type));
    try {
      return plan.carryOut(fields, type, types);
    } catch (InvocationTargetException refused) {
      throw new Misfit(type.getTypeName() + " refused " + fields.keySet(), refused.getCause());
    } catch (ReflectiveOperationException closed) {
      throw new Misfit("Cannot create a " + type.getTypeName(), closed);
    }
  }

  /** A constructor with no parameters comes first, and then the one with most. */
  private static Assembly plan(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(each -> !each.isSynthetic() && !Modifier.isAbstract(type.getModifiers()))
        .sorted(Comparator.comparingInt(Assembly::rank))
        .map(each -> planWith(each, Beans.of(type)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                new Misfit(
                    type.getName()
                        + " needs a constructor that takes nothing or its fields, or a converter."));
  }

  private static int rank(Constructor<?> constructor) {
    int count = constructor.getParameterCount();
    return count == 0 ? Integer.MIN_VALUE : -count;
  }

  private static @Nullable Assembly planWith(Constructor<?> constructor, List<Property> all) {
    List<Property> withFields = all.stream().filter(each -> each.field != null).toList();
    boolean followsFields =
        withFields.stream()
            .map(each -> Objects.requireNonNull(each.field).getType())
            .toList()
            .equals(List.of(constructor.getParameterTypes()));
    if (constructor.getDeclaringClass().isRecord()) {
      return followsFields ? new Assembly(constructor, withFields, false, List.of()) : null;
    }
    List<Property> named = new ArrayList<>();
    for (Parameter parameter : constructor.getParameters()) {
      Object name = Beans.jackson(parameter, "JsonProperty", "value");
      all.stream()
          .filter(each -> each.name.equals(name) || each.javaName.equals(parameter.getName()))
          .findFirst()
          .ifPresent(named::add);
    }
    boolean isNamed = named.size() == constructor.getParameterCount();
    List<Property> passed = isNamed ? named : withFields;
    List<Property> rest =
        all.stream().filter(each -> !passed.contains(each) && each.written != null).toList();
    return isNamed || followsFields ? new Assembly(constructor, passed, !isNamed, rest) : null;
  }

  private Object carryOut(Map<?, ?> fields, Type type, Types types)
      throws ReflectiveOperationException {
    @Nullable Object[] values = new Object[passed.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOf(passed.get(i), declared.get(i), fields, type, types);
    }
    Object made = constructor.newInstance(values);
    for (int i = 0; isGuessed && i < values.length; i++) {
      Field field = Beans.opened(Objects.requireNonNull(passed.get(i).field));
      if (!Objects.deepEquals(field.get(made), values[i])) {
        throw new Misfit(
            "Which parameter of " + constructor + " is which? Compile it with -parameters.");
      }
    }
    for (Property property : set) {
      AnnotatedType declared = Objects.requireNonNull(property.written);
      if (!fields.containsKey(property.name)) {
        checkMayLack(property, declared, fields);
      } else if (property.setter != null) {
        Beans.opened(property.setter)
            .invoke(made, valueOf(property, declared, fields, type, types));
      } else {
        Beans.opened(Objects.requireNonNull(property.field))
            .set(made, valueOf(property, declared, fields, type, types));
      }
    }
    return made;
  }

  private @Nullable Object valueOf(
      Property property, AnnotatedType declared, Map<?, ?> fields, Type owner, Types types) {
    try {
      if (!fields.containsKey(property.name)) {
        if (Generics.rawClass(declared.getType()).isPrimitive()) {
          throw missing(property, fields);
        }
        checkMayLack(property, declared, fields);
      }
      return types.convert(fields.get(property.name), Generics.resolve(declared.getType(), owner));
    } catch (Misfit misfit) {
      throw misfit.inField(property.name);
    }
  }

  /**
   * A class may pick from an object's fields, and an object may leave fields out. Both at once is
   * what a misspelt name looks like, which would lose a value and give null for it.
   */
  private void checkMayLack(Property property, AnnotatedType declared, Map<?, ?> fields) {
    boolean isOptional =
        property.isHidden
            || Generics.rawClass(declared.getType()) == Optional.class
            || declared.isAnnotationPresent(Nullable.class);
    List<String> known =
        Beans.of(constructor.getDeclaringClass()).stream().map(each -> each.name).toList();
    if (!isOptional
        && !fields.keySet().stream().allMatch(key -> key != null && known.contains(key))) {
      throw missing(property, fields);
    }
  }

  private Misfit missing(Property property, Map<?, ?> fields) {
    return new Misfit(
        "%s.%s is missing from an object that has %s. If it may be, make it an Optional or @Nullable."
            .formatted(
                constructor.getDeclaringClass().getSimpleName(), property.name, fields.keySet()));
  }
}
