package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.nodes.access.PropertySetNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A place for state on the instances of one built-in class, which no program can see. Its functions
 * are copied into each call site, so one class's shapes never slow another's.
 */
public final class HiddenSlot {
  private static final Map<String, HiddenSlot> OF_CLASS = new ConcurrentHashMap<>();

  private final HiddenKey key;
  private final List<JSBuiltin> functions;

  private HiddenSlot(String className) {
    // The name marks it as a private field, which a copy for the host must not lose in silence.
    key = new HiddenKey("#state");
    functions =
        List.of(
            StandIns.declare(className, "attach", 2, Attach::new),
            StandIns.declare(className, "has", 1, Has::new),
            StandIns.declare(className, "of", 1, Of::new));
  }

  /**
   * Returns {@code attach(object, state)}, {@code has(value)} and {@code of(value)}.
   *
   * @param refuse what {@code of} calls for a value that has no state
   */
  public static Map<String, Object> functionsFor(Realm realm, String className, Object refuse) {
    JSRealm js = realm.js();
    Map<String, Object> made = new HashMap<>();
    for (JSBuiltin each : OF_CLASS.computeIfAbsent(className, HiddenSlot::new).functions) {
      made.put(
          each.getName().toJavaStringUncached(),
          JSFunction.create(js, each.createFunctionData(js.getContext()), Closures.over(refuse)));
    }
    return made;
  }

  /** GraalJS puts a copy in each call site. */
  private abstract static class Accessor extends JSBuiltinNode
      implements JSBuiltinNode.Inlineable, JSBuiltinNode.Inlined {
    Accessor(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
    }

    @Override
    public final Object execute(VirtualFrame frame) {
      return callInlined(frame.getArguments());
    }

    @Override
    public final JavaScriptNode[] getArguments() {
      return new JavaScriptNode[0];
    }
  }

  private final class Attach extends Accessor {
    @Child private PropertySetNode write;

    Attach(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
      write = PropertySetNode.createSetHidden(key, context);
    }

    @Override
    public Inlined createInlined() {
      return new Attach(getContext(), getBuiltin());
    }

    @Override
    public Object callInlined(Object[] call) {
      write.setValue(Arguments.at(call, 0), Arguments.at(call, 1));
      return Undefined.instance;
    }
  }

  private abstract class Reader extends Accessor {
    @Child private PropertyGetNode read;

    Reader(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
      read = PropertyGetNode.createGetHidden(key, context);
    }

    final @Nullable Object stateOf(Object[] call) {
      return Arguments.at(call, 0) instanceof JSObject object
          ? read.getValueOrDefault(object, null)
          : null;
    }
  }

  private final class Has extends Reader {
    Has(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
    }

    @Override
    public Inlined createInlined() {
      return new Has(getContext(), getBuiltin());
    }

    @Override
    public Object callInlined(Object[] call) {
      return stateOf(call) != null;
    }
  }

  private final class Of extends Reader {
    private final BranchProfile missing = BranchProfile.create();

    Of(JSContext context, JSBuiltin builtin) {
      super(context, builtin);
    }

    @Override
    public Inlined createInlined() {
      return new Of(getContext(), getBuiltin());
    }

    @Override
    public Object callInlined(Object[] call) {
      Object state = stateOf(call);
      if (state != null) {
        return state;
      }
      missing.enter();
      return refuse(call);
    }

    @TruffleBoundary
    private static Object refuse(Object[] call) {
      return JSFunction.call(JSArguments.createZeroArg(Undefined.instance, Closures.valueOf(call)));
    }
  }
}
