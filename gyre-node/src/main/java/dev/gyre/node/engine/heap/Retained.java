package dev.gyre.node.engine.heap;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import dev.gyre.node.engine.realm.Engine;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Weighs what a runtime holds at the JVM's sizes, buffers and the loop's queues included, where
 * {@link Scales} gives V8's figure. It follows the fields of the engine's and Gyre's objects, and
 * stops at the code that runtimes share and at anything of the host's.
 */
public final class Retained {
  /** An interface for the objects of an embedding that are to be followed. */
  public interface Holder {}

  private static final int HEADER = 12;
  private static final int REFERENCE = 4;
  private static final int ENTRY = 40;

  /** A smaller array is seldom shared, and noting it would cost more than counting it twice. */
  private static final int SMALL = 256;

  private static final Pattern FOLLOWED =
      Pattern.compile(
          "(com\\.oracle\\.truffle\\.(js|api\\.(strings|object|impl\\.Frame))"
              + "|org\\.graalvm\\.collections|com\\.dylibso\\.chicory\\.runtime"
              + "|dev\\.gyre\\.(loop|net|node\\.(?!embed|engine\\.realm\\.SharedCode))).*");

  /** These lead to other loops, so one counts only as a root. */
  private static final Pattern BORDER =
      Pattern.compile(
          "dev\\.gyre\\..*\\.(EventLoop|Host|Place|Line|Subprogram|Supervisor|Quotas?)");

  private static final List<Class<?>> SHARED =
      List.of(
          Node.class,
          Shape.class,
          CallTarget.class,
          JSContext.class,
          JavaScriptLanguage.class,
          JSFunctionData.class,
          Engine.class,
          Enum.class);
  private static final Map<Class<?>, Integer> WIDTHS =
      Map.of(
          byte.class,
          1,
          boolean.class,
          1,
          char.class,
          2,
          short.class,
          2,
          long.class,
          8,
          double.class,
          8);

  private record Layout(int bytes, List<Field> references, boolean isFollowed) {}

  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return layOut(type);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> unopened = new ArrayDeque<>();
  private final long most;
  private long bytes;

  private Retained(long most) {
    this.most = most;
  }

  /** Call it inside the agent's JavaScript. It gives up once it has passed {@code most}. */
  public static long by(List<Object> roots, long most) {
    Retained walk = new Retained(most);
    walk.unopened.addAll(roots);
    walk.add(JSRealm.get(null));
    Truffle.getRuntime()
        .iterateFrames(
            instance -> {
              walk.addFrame(instance.getFrame(FrameInstance.FrameAccess.READ_ONLY));
              return null;
            });
    while (walk.bytes <= most && !walk.unopened.isEmpty()) {
      try {
        walk.open(walk.unopened.pop());
      } catch (RuntimeException | IllegalAccessException anotherThreads) {
        // What a worker's thread is changing is left out this time.
      }
    }
    return walk.bytes;
  }

  private static Layout layOut(Class<?> type) {
    boolean isOwn =
        FOLLOWED.matcher(type.getName()).matches() || Holder.class.isAssignableFrom(type);
    if (!isOwn || SHARED.stream().anyMatch(shared -> shared.isAssignableFrom(type))) {
      return new Layout(0, List.of(), false);
    }
    int size = HEADER;
    List<Field> references = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          size += WIDTHS.getOrDefault(field.getType(), REFERENCE);
          if (!field.getType().isPrimitive() && field.trySetAccessible()) {
            references.add(field);
          }
        }
      }
    }
    return new Layout((size + 7) & -8, references, !BORDER.matcher(type.getName()).matches());
  }

  private void addFrame(Frame frame) {
    add(frame.getArguments());
    for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
      add(frame.isObject(slot) ? frame.getObject(slot) : null);
    }
  }

  private void add(@Nullable Object value) {
    if (value == null || value instanceof Boolean || bytes > most) {
      return;
    }
    Class<?> type = value.getClass();
    if (type == Integer.class || type == Double.class || type == Long.class) {
      bytes += 16;
    } else if (type.isArray()) {
      long size =
          16 + (long) Array.getLength(value) * WIDTHS.getOrDefault(type.componentType(), REFERENCE);
      boolean holdsMore = value instanceof Object[];
      if ((size < SMALL && !holdsMore) || seen.add(value)) {
        bytes += size;
        if (holdsMore) {
          unopened.push(value);
        }
      }
    } else if ((type.getClassLoader() == null ? isContainer(value) : LAYOUTS.get(type).isFollowed())
        && seen.add(value)) {
      unopened.push(value);
    }
  }

  private static boolean isContainer(Object value) {
    return value instanceof String
        || value instanceof Collection
        || value instanceof Map
        || value instanceof BigInteger
        || value instanceof ByteBuffer
        || value instanceof ByteArrayOutputStream;
  }

  private void open(Object value) throws IllegalAccessException {
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        add(element);
      }
    } else if (value.getClass().getClassLoader() == null) {
      openContainer(value);
    } else {
      Layout layout = LAYOUTS.get(value.getClass());
      bytes += layout.bytes();
      for (Field field : layout.references()) {
        add(field.get(value));
      }
    }
  }

  /** The JDK's fields are closed. */
  @SuppressWarnings("ByteBufferBackingArray") // A slice keeps all of it alive.
  private void openContainer(Object value) {
    bytes += ENTRY;
    if (value instanceof String text) {
      bytes += text.length();
    } else if (value instanceof BigInteger number) {
      bytes += number.bitLength() / Byte.SIZE;
    } else if (value instanceof ByteArrayOutputStream gathered) {
      bytes += gathered.size();
    } else if (value instanceof ByteBuffer buffer) {
      bytes += buffer.hasArray() ? 0 : buffer.capacity();
      add(buffer.hasArray() ? buffer.array() : null);
    } else if (value instanceof Map<?, ?> map) {
      bytes += (long) ENTRY * map.size();
      map.forEach((key, entry) -> Stream.of(key, entry).forEach(this::add));
    } else if (value instanceof Collection<?> elements) {
      bytes += (long) REFERENCE * elements.size();
      elements.forEach(this::add);
    }
  }
}
