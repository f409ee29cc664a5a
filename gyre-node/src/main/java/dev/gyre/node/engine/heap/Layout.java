package dev.gyre.node.engine.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import dev.gyre.node.engine.realm.Engine;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the objects of one class keep their state. */
final class Layout {
  /** Values, code, and what the JVM or the engine looks after. None holds a program's state. */
  private static final List<Class<?>> CLOSED =
      List.of(
          String.class,
          Enum.class,
          Class.class,
          ClassLoader.class,
          Module.class,
          Thread.class,
          MethodHandle.class,
          ReferenceQueue.class,
          Node.class,
          JSContext.class,
          JSFunctionData.class,
          JavaScriptLanguage.class,
          Engine.class);

  private static final ClassValue<Layout> ALL =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return new Layout(type);
        }
      };

  /** Whether a walk stops at its objects. */
  final boolean isClosed;

  /** The offsets of its references, and of its other fields as {@link Memory#bits} takes them. */
  final int[] references;

  final int[] bits;

  /** A record's or a lambda's, which cannot change and have no offset. */
  private final List<Field> constants = new ArrayList<>();

  static Layout of(Object object) {
    return ALL.get(object.getClass());
  }

  private Layout(Class<?> type) {
    isClosed = isClosed(type);
    IntStream.Builder pointers = IntStream.builder();
    IntStream.Builder numbers = IntStream.builder();
    // A reference's own fields are the collector's.
    for (Class<?> level = type;
        !isClosed && level != null && level != Reference.class;
        level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        if (type.isRecord() || type.isHidden()) {
          addConstant(field);
        } else if (!field.getType().isPrimitive()) {
          pointers.add(Memory.offsetOf(field));
        } else if (!Modifier.isFinal(field.getModifiers())) {
          addBits(field, numbers);
        }
      }
    }
    references = pointers.build().toArray();
    bits = numbers.build().toArray();
  }

  private static boolean isClosed(Class<?> type) {
    String name = type.getName();
    boolean isTheEngines =
        (name.startsWith("com.oracle.")
                && !name.startsWith("com.oracle.truffle.js.")
                && !Frame.class.isAssignableFrom(type))
            || name.startsWith("org.graalvm.polyglot.");
    return isTheEngines || CLOSED.stream().anyMatch(closed -> closed.isAssignableFrom(type));
  }

  private void addConstant(Field field) {
    if (field.getType().isPrimitive()) {
      return;
    } else if (field.trySetAccessible()) {
      constants.add(field);
    } else if (field.getDeclaringClass().getModule() != Object.class.getModule()) {
      throw new UnsupportedOperationException("Its module hides " + field + ".");
    }
  }

  private static void addBits(Field field, IntStream.Builder offsets) {
    Class<?> type = field.getType();
    int offset = Memory.offsetOf(field);
    if (type == long.class || type == double.class) {
      offsets.add(offset).add(offset + Integer.BYTES);
    } else if (type == int.class || type == float.class) {
      offsets.add(offset);
    } else if (type == short.class || type == char.class) {
      offsets.add(-offset).add(-offset - 1);
    } else {
      offsets.add(-offset);
    }
  }

  void forEachTarget(Object object, Consumer<@Nullable Object> action) {
    if (object instanceof Object[] elements) {
      for (Object element : elements) {
        action.accept(element);
      }
    } else if (object instanceof Reference<?> reference) {
      action.accept(reference.get());
    }
    for (int offset : references) {
      action.accept(Memory.reference(object, offset));
    }
    for (Field constant : constants) {
      try {
        action.accept(constant.get(object));
      } catch (IllegalAccessException impossible) {
        throw new AssertionError(impossible);
      }
    }
  }
}
