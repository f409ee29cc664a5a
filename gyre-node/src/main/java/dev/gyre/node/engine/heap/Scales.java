package dev.gyre.node.engine.heap;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the values that running JavaScript can reach from its globals and its stack, at about the
 * sizes that V8 gives them. It leaves out buffers, as V8 does, and whatever only the loop holds.
 * Truffle's own measure would follow Java's references into the other agents.
 */
public final class Scales {
  private static final int WORD = 8;
  private static final int HEADER = 16;

  /** A longer string may be a slice or a join of others, whose characters it shares. */
  private static final int LONGEST_COUNTED_TEXT = 1 << 20;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> unweighed = new ArrayDeque<>();
  private long bytes;

  private Scales() {}

  /** Call it inside the agent's JavaScript. None of the program's code runs. */
  public static boolean exceeds(long limit) {
    Scales scales = new Scales();
    scales.add(JSRealm.get(null).getGlobalObject());
    Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              scales.weighFrame(frame.getFrame(FrameInstance.FrameAccess.READ_ONLY));
              return null;
            });
    while (scales.bytes <= limit && !scales.unweighed.isEmpty()) {
      scales.weigh(scales.unweighed.pop());
    }
    return scales.bytes > limit;
  }

  private void add(@Nullable Object value) {
    if (value instanceof TruffleString text) {
      bytes += seen.add(text) ? HEADER + Math.min(Strings.length(text), LONGEST_COUNTED_TEXT) : 0;
    } else if ((value instanceof JSObject || value instanceof Frame) && seen.add(value)) {
      bytes += HEADER;
      unweighed.push(value);
    }
  }

  private void hold(@Nullable Object value) {
    bytes += WORD;
    add(value);
  }

  private void weigh(Object value) {
    if (!(value instanceof JSObject object)) {
      weighFrame((Frame) value);
      return;
    }
    for (Property property : object.getShape().getPropertyListInternal(true)) {
      hold(DynamicObjectLibrary.getUncached().getOrDefault(object, property.getKey(), null));
    }
    if (object instanceof JSArrayObject array) {
      weighElements(array.getArray());
    } else if (object instanceof JSFunctionObject function) {
      add(function.getEnclosingFrame());
    } else if (object instanceof JSMapObject map) {
      weighItems(map.getMap());
    } else if (object instanceof JSSetObject set) {
      weighItems(set.getMap());
    }
  }

  private void weighElements(Object storage) {
    if (storage instanceof Object[] elements) {
      for (Object element : elements) {
        hold(element);
      }
    } else if (storage.getClass().isArray()) {
      bytes += (long) WORD * Array.getLength(storage);
    }
  }

  private void weighItems(JSHashMap items) {
    for (JSHashMap.Cursor cursor = items.getEntries(); cursor.advance(); ) {
      hold(cursor.getKey());
      hold(cursor.getValue());
    }
  }

  private void weighFrame(Frame frame) {
    for (Object argument : frame.getArguments()) {
      add(argument);
    }
    for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
      hold(frame.isObject(slot) ? frame.getObject(slot) : null);
    }
  }
}
