package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSObjectPrototype;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.objects.Null;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The enumerable keys of the shapes that were met last. Threads share the table without a lock,
 * since an entry never changes and a lost one is only made again.
 */
final class Layouts {
  /** A shape can hold its prototype, and through that any amount of the program's data. */
  private static final class Layout extends WeakReference<Shape> {
    final TruffleString[] keys;

    Layout(Shape shape) {
      super(shape);
      keys = JSShape.getEnumerablePropertyNames(shape).toArray(new TruffleString[0]);
    }
  }

  private static final int SLOTS = 1024;

  /** Past this many, the engine finds a key sooner than a scan does. */
  private static final int MOST_SCANNED = 16;

  private final @Nullable Layout[] recent = new Layout[SLOTS];
  private final Assumption noInheritedElements;

  Layouts(JSContext context) {
    noInheritedElements = context.getArrayPrototypeNoElementsAssumption();
  }

  /** Returns what {@code for...in} visits if the object's shape alone tells that, and else null. */
  @TruffleBoundary
  TruffleString @Nullable [] keysToVisit(JSDynamicObject object) {
    if (!isPlain(object)) {
      return null;
    }
    for (JSDynamicObject ancestor = JSObjectUtil.getPrototype(object);
        ancestor != Null.instance;
        ancestor = JSObjectUtil.getPrototype(ancestor)) {
      if (!isPlain(ancestor) || keys(ancestor.getShape()).length > 0) {
        return null;
      }
    }
    return keys(object.getShape());
  }

  /** Returns true only if {@code key} is the very string that a {@code for...in} would give. */
  boolean isKnownKey(JSDynamicObject object, Object key) {
    Shape shape = object.getShape();
    Layout layout = recent[slot(shape)];
    if (layout != null && layout.get() == shape && layout.keys.length <= MOST_SCANNED) {
      for (TruffleString own : layout.keys) {
        if (own == key) {
          return true;
        }
      }
    }
    return false;
  }

  /** {@code Object.prototype} keeps the keys that are indices outside its shape. */
  private boolean isPlain(JSDynamicObject object) {
    Object kind = object.getShape().getDynamicType();
    return kind == JSOrdinary.INSTANCE
        || (kind == JSObjectPrototype.INSTANCE
            && (noInheritedElements.isValid() || object.hasOnlyShapeProperties()));
  }

  private TruffleString[] keys(Shape shape) {
    Layout layout = recent[slot(shape)];
    if (layout == null || layout.get() != shape) {
      layout = new Layout(shape);
      recent[slot(shape)] = layout;
    }
    return layout.keys;
  }

  private static int slot(Shape shape) {
    return System.identityHashCode(shape) & (SLOTS - 1);
  }
}
