package dev.gyre.node.engine.data;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/** The shapes and the keys that an agent met last. Only its thread may use it. */
public final class Shapes {
  private static final int SLOTS = 512;

  /** The engine turns an object with many more keys into a table, as it defines them. */
  private static final int MOST_KEYS = 64;

  /** A key that has come this often is worth a cache of its own. */
  private static final int OFTEN = 8;

  private static final int SHAPES_OF_A_KEY = 6;

  /** A key that was read from text. */
  public static final class Key {
    final String text;

    private final TruffleString name;
    private int uses;
    private @Nullable Definer definer;

    Key(String text) {
      this.text = text;
      name = Strings.fromJavaString(text);
    }

    public void define(JSObject object, Object value) {
      Shape shape = object.getShape();
      if (definer != null
          && shape.getDynamicType() == JSOrdinary.INSTANCE
          && shape.getPropertyCount() < MOST_KEYS) {
        definer.library.putWithFlags(object, name, value, JSAttributes.getDefault());
        return;
      }
      JSRuntime.createDataProperty(object, name, value);
      if (++uses == OFTEN && !JSRuntime.isArrayIndex(name)) {
        definer = new Definer();
      }
    }
  }

  /** Truffle's caches must be part of a tree. */
  private static final class Definer extends RootNode {
    @Child
    private DynamicObjectLibrary library =
        DynamicObjectLibrary.getFactory().createDispatched(SHAPES_OF_A_KEY);

    Definer() {
      super(null);
      adoptChildren();
    }

    @Override
    public Object execute(VirtualFrame frame) {
      throw new UnsupportedOperationException("It only holds a cache.");
    }
  }

  private final @Nullable Fields[] fields = new Fields[SLOTS];
  private final @Nullable Key[] keys = new Key[SLOTS];

  public Fields of(JSDynamicObject object) {
    Shape shape = object.getShape();
    int slot = System.identityHashCode(shape) & (SLOTS - 1);
    Fields known = fields[slot];
    if (known == null || known.shape != shape) {
      known = new Fields(shape);
      fields[slot] = known;
    }
    return known;
  }

  /** Returns the key that a part of a text spells. */
  public Key keyAt(String text, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + text.charAt(i);
    }
    int slot = (hash ^ hash >>> 9) & (SLOTS - 1);
    Key known = keys[slot];
    if (known == null
        || known.text.length() != end - start
        || !text.startsWith(known.text, start)) {
      known = new Key(text.substring(start, end));
      keys[slot] = known;
    }
    return known;
  }
}
