package dev.gyre.node.engine.realm;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reaches the parts of GraalJS that it has no hook for. */
final class PrivateFields {
  private PrivateFields() {}

  static Object getStatic(Class<?> type, String name) {
    return get(type, name, null);
  }

  static <T> Object get(Class<T> type, String name, @Nullable T owner) {
    try {
      return open(type, name).get(owner);
    } catch (ReflectiveOperationException changed) {
      throw missing(type, name, changed);
    }
  }

  static <T> void set(Class<T> type, String name, T owner, Object value) {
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
