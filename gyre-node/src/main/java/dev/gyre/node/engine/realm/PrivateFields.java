package dev.gyre.node.engine.realm;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reaches the parts of GraalJS that it has no hook for. */
final class PrivateFields {
  private PrivateFields() {}

  /** Returns a class of a library that is only there at run time. */
  static Class<?> classNamed(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException changed) {
      throw new LinkageError("This version of GraalJS lacks " + name + ".", changed);
    }
  }

  static Object getStatic(Class<?> type, String name) {
    return get(type, name, null);
  }

  static Object get(Class<?> type, String name, @Nullable Object owner) {
    return get(field(type, name), owner);
  }

  static Object get(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException changed) {
      throw missing(field.getDeclaringClass(), field.getName(), changed);
    }
  }

  static void set(Class<?> type, String name, Object owner, Object value) {
    set(field(type, name), owner, value);
  }

  static void set(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException changed) {
      throw missing(field.getDeclaringClass(), field.getName(), changed);
    }
  }

  static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException changed) {
      throw missing(type, name, changed);
    }
  }

  static Method method(Class<?> type, String name, Class<?>... parameters) {
    try {
      Method method = type.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException changed) {
      throw missing(type, name, changed);
    }
  }

  static Object call(Method method, @Nullable Object owner, @Nullable Object... arguments) {
    try {
      return method.invoke(owner, arguments);
    } catch (ReflectiveOperationException changed) {
      throw missing(method.getDeclaringClass(), method.getName(), changed);
    }
  }

  private static LinkageError missing(Class<?> type, String name, Throwable cause) {
    return new LinkageError(
        "This version of GraalJS lacks " + type.getSimpleName() + "." + name + ".", cause);
  }
}
