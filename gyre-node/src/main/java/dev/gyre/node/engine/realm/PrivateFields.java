package dev.gyre.node.engine.realm;

import java.lang.reflect.Field;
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
    try {
      return open(type, name).get(owner);
    } catch (ReflectiveOperationException changed) {
      throw missing(type, name, changed);
    }
  }

  static void set(Class<?> type, String name, Object owner, Object value) {
    try {
      open(type, name).set(owner, value);
    } catch (ReflectiveOperationException changed) {
      throw missing(type, name, changed);
    }
  }

  private static Field open(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static LinkageError missing(Class<?> type, String name, Throwable cause) {
    return new LinkageError(
        "This version of GraalJS lacks " + type.getSimpleName() + "." + name + ".", cause);
  }
}
