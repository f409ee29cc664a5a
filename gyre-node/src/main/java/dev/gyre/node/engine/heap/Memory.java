package dev.gyre.node.engine.heap;

import static java.lang.invoke.MethodType.methodType;

import dev.gyre.loop.failure.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes any field, the JDK's too. It reaches {@code sun.misc.Unsafe} by handles, since
 * javac's warning about that cannot be turned off.
 */
final class Memory {
  private static final MethodHandle OFFSET = find("objectFieldOffset", long.class, Field.class);
  private static final MethodHandle GET = getter("Object", Object.class);
  private static final MethodHandle PUT = setter("Object", Object.class);
  private static final MethodHandle GET_BYTE = getter("Byte", byte.class);
  private static final MethodHandle PUT_BYTE = setter("Byte", byte.class);
  private static final MethodHandle GET_INT = getter("Int", int.class);
  private static final MethodHandle PUT_INT = setter("Int", int.class);

  private Memory() {}

  private static MethodHandle getter(String name, Class<?> type) {
    return find("get" + name, type, Object.class, long.class);
  }

  private static MethodHandle setter(String name, Class<?> type) {
    return find("put" + name, void.class, Object.class, long.class, type);
  }

  private static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
    try {
      Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      unsafe.setAccessible(true);
      return MethodHandles.lookup().bind(unsafe.get(null), name, methodType(result, parameters));
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("This JVM lacks Unsafe." + name + ".", absent);
    }
  }

  static int offsetOf(Field field) {
    try {
      return (int) (long) OFFSET.invokeExact(field);
    } catch (Throwable denied) {
      throw Failures.unchecked(denied);
    }
  }

  static @Nullable Object reference(Object owner, int offset) {
    try {
      return (Object) GET.invokeExact(owner, (long) offset);
    } catch (Throwable denied) {
      throw Failures.unchecked(denied);
    }
  }

  /** Returns four bytes, or one if the offset is negated. */
  static int bits(Object owner, int offset) {
    try {
      return offset < 0
          ? (byte) GET_BYTE.invokeExact(owner, (long) -offset)
          : (int) GET_INT.invokeExact(owner, (long) offset);
    } catch (Throwable denied) {
      throw Failures.unchecked(denied);
    }
  }

  static void setReference(Object owner, int offset, @Nullable Object value) {
    try {
      PUT.invokeExact(owner, (long) offset, value);
    } catch (Throwable denied) {
      throw Failures.unchecked(denied);
    }
  }

  static void setBits(Object owner, int offset, int bits) {
    try {
      if (offset < 0) {
        PUT_BYTE.invokeExact(owner, (long) -offset, (byte) bits);
      } else {
        PUT_INT.invokeExact(owner, (long) offset, bits);
      }
    } catch (Throwable denied) {
      throw Failures.unchecked(denied);
    }
  }
}
