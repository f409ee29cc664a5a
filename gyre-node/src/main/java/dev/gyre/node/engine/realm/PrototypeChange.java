package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.PropertyGetter;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.builtins.ObjectFunctionBuiltinsFactory.ObjectSetPrototypeOfNodeGen;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSNonProxy;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSShape;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code Object.setPrototypeOf}, which Express calls on each request and response. With one realm,
 * the engine keeps a prototype in the shape, and so has to give the object every property anew. A
 * change that comes again and again gets caches for that.
 */
final class PrototypeChange extends JSBuiltinNode {
  private static final JSBuiltin SET =
      StandIns.declare("Object", "setPrototypeOf", 2, PrototypeChange::new);
  private static final int SLOTS = 64;
  private static final int OFTEN = 8;
  private static final int SHAPES_OF_A_STEP = 3;

  /**
   * The change of one shape's objects to one prototype. Truffle's caches must be part of a tree.
   */
  private static final class Move extends RootNode {
    private final Shape from;
    private final JSObject prototype;
    private int times;
    private @Nullable Shape empty;
    private PropertyGetter[] getters = {};
    @Children private DynamicObjectLibrary[] steps = {};

    Move(Shape from, JSObject prototype) {
      super(null);
      this.from = from;
      this.prototype = prototype;
    }

    /** Flags mark an object that is closed or is a prototype of arrays, and those need more. */
    void prepare(JSContext context) {
      Shape root = JSObjectUtil.getProtoChildShape(prototype, JSOrdinary.INSTANCE, context);
      Property[] carried =
          from.getPropertyListInternal(true).stream()
              .filter(property -> !root.hasProperty(property.getKey()))
              .toArray(Property[]::new);
      if (root.getFlags() == from.getFlags()
          && root.hasProperty(JSObject.HIDDEN_PROTO)
          && Arrays.stream(carried).noneMatch(property -> property.getLocation().isConstant())) {
        getters = new PropertyGetter[carried.length];
        Arrays.setAll(getters, i -> from.makePropertyGetter(carried[i].getKey()));
        steps = new DynamicObjectLibrary[carried.length];
        Arrays.setAll(
            steps, i -> DynamicObjectLibrary.getFactory().createDispatched(SHAPES_OF_A_STEP));
        adoptChildren();
        empty = root;
      }
    }

    boolean apply(JSObject object) {
      if (empty == null || !from.isValid() || !JSNonProxy.checkProtoCycle(object, prototype)) {
        return false;
      }
      Object[] values = new Object[getters.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = getters[i].get(object);
      }
      JSShape.invalidatePrototypeAssumption(from);
      DynamicObjectLibrary.getUncached().resetShape(object, empty);
      for (int i = 0; i < values.length; i++) {
        steps[i].putWithFlags(object, getters[i].getKey(), values[i], getters[i].getFlags());
      }
      return true;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      throw new UnsupportedOperationException("It only holds caches.");
    }
  }

  private final @Nullable Move[] moves = new Move[SLOTS];
  @Child private JSBuiltinNode general;

  private PrototypeChange(JSContext context, JSBuiltin builtin) {
    super(context, builtin);
    general = ObjectSetPrototypeOfNodeGen.create(context, builtin, StandIns.argumentsOf(builtin));
  }

  /**
   * An engine that shares code keeps a prototype in the object, and its nodes serve many threads.
   */
  static void install(JSRealm realm) {
    if (!realm.getContext().isMultiContext()) {
      StandIns.put(realm, realm.getObjectConstructor(), SET);
    }
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    if (!(Arguments.at(call, 0) instanceof JSObject object) || object instanceof JSProxyObject) {
      return general.execute(frame);
    }
    if (Arguments.at(call, 1) instanceof JSObject prototype && move(object, prototype)) {
      return object;
    }
    Bystanders others = Bystanders.of(object);
    try {
      return general.execute(frame);
    } finally {
      others.bringBack();
    }
  }

  @TruffleBoundary
  private boolean move(JSObject object, JSObject prototype) {
    Shape shape = object.getShape();
    if (shape.getDynamicType() != JSOrdinary.INSTANCE
        || JSShape.getSharedData(shape).getPrototype() == prototype
        || !JSShape.isPrototypeInShape(shape)) {
      return false;
    }
    int slot = System.identityHashCode(shape) & (SLOTS - 1);
    Move move = moves[slot];
    if (move == null || move.from != shape || move.prototype != prototype) {
      move = new Move(shape, prototype);
      moves[slot] = move;
    }
    if (move.times < OFTEN && ++move.times == OFTEN) {
      move.prepare(getContext());
    }
    return move.apply(object);
  }

  @Override
  public JavaScriptNode[] getArguments() {
    return general.getArguments();
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new PrototypeChange(getContext(), getBuiltin());
  }
}
