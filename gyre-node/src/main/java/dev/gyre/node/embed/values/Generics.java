package dev.gyre.node.embed.values;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes generic types apart. What a type leaves open is {@code Object}. */
public final class Generics {
  /** The JDK has no public way to make a parameterized type. */
  private record Applied(Class<?> raw, List<Type> arguments) implements ParameterizedType {
    @Override
    public Type[] getActualTypeArguments() {
      return arguments.toArray(Type[]::new);
    }

    @Override
    public Type getRawType() {
      return raw;
    }

    @Override
    public @Nullable Type getOwnerType() {
      return raw.getDeclaringClass();
    }

    @Override
    public String getTypeName() {
      return arguments.stream()
          .map(Type::getTypeName)
          .collect(Collectors.joining(", ", raw.getName() + "<", ">"));
    }
  }

  private Generics() {}

  static Class<?> rawClass(Type type) {
    if (type instanceof ParameterizedType generic) {
      return rawClass(generic.getRawType());
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }

  public static Type argument(Type type, int index) {
    return type instanceof ParameterizedType generic
            && index < generic.getActualTypeArguments().length
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  /** Returns a member's type within {@code owner}: {@code List<T>} in {@code Page<Line>}, say. */
  static Type resolve(Type member, Type owner) {
    if (member instanceof Class) {
      return member;
    } else if (member instanceof ParameterizedType generic) {
      return new Applied(
          rawClass(generic),
          Arrays.stream(generic.getActualTypeArguments())
              .map(each -> resolve(each, owner))
              .toList());
    } else if (member instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0], owner);
    }
    int index = Arrays.<Type>asList(rawClass(owner).getTypeParameters()).indexOf(member);
    Type parent = rawClass(owner).getGenericSuperclass();
    if (index < 0 && member instanceof TypeVariable && parent != null) {
      return resolve(member, resolve(parent, owner));
    }
    return index < 0 ? member : argument(owner, index);
  }
}
