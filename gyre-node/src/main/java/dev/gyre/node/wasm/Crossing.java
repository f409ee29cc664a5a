package dev.gyre.node.wasm;

import static com.dylibso.chicory.wasm.types.Value.REF_NULL_VALUE;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.WasmException;
import com.dylibso.chicory.runtime.WasmFunctionHandle;
import com.dylibso.chicory.wasm.ChicoryException;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.ValType;
import com.dylibso.chicory.wasm.types.Value;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How values, calls and errors cross between modules and the JavaScript of one realm. */
final class Crossing {
  /** A function, by its number in an instance. */
  record Func(Instance owner, int index) {
    FunctionType type() {
      return owner.type(owner.functionType(index));
    }
  }

  /** Chicory's words for a trap, and V8's. */
  private static final Map<String, String> TRAPS =
      Map.of(
          "Trapped on unreachable", "unreachable",
          "integer divide by zero", "divide by zero",
          "integer overflow", "divide result unrepresentable",
          "invalid conversion to integer", "float unrepresentable in integer range",
          "out of bounds memory", "memory access out of bounds",
          "out of bounds table", "table index is out of bounds",
          "undefined element", "table index is out of bounds",
          "uninitialized element", "null function or function signature mismatch",
          "indirect call type mismatch", "null function or function signature mismatch");

  final Externs externs;
  private final Map<Object, WeakReference<Object>> wrappers = new WeakHashMap<>();
  private final Realm realm;
  private final Object hooks;
  private final Object none;

  /** The hooks are those of {@code store.js}. */
  Crossing(Realm realm, Externs externs, Object hooks) {
    this.realm = realm;
    this.externs = externs;
    this.hooks = hooks;
    none = realm.get(hooks, "none");
  }

  Arguments view(Object value) {
    return realm.view(value);
  }

  Object hook(String name, @Nullable Object... arguments) {
    return realm.call(realm.get(hooks, name), null, arguments);
  }

  Object toJs(ValType type, long bits, @Nullable Instance owner) {
    return switch (type.opcode()) {
      case ValType.ID.I32 -> (int) bits;
      case ValType.ID.I64 -> BigInteger.valueOf(bits);
      case ValType.ID.F32 -> (double) Value.longToFloat(bits);
      case ValType.ID.F64 -> Value.longToDouble(bits);
      case ValType.ID.V128 -> throw vector();
      default -> referenceToJs(type, (int) bits, owner);
    };
  }

  private Object referenceToJs(ValType type, int number, @Nullable Instance owner) {
    if (number == REF_NULL_VALUE) {
      return none;
    } else if (Externs.isExtern(type)) {
      return externs.valueOf(number);
    } else if (owner != null && type.typeIdx() == ValType.TypeIdxCode.FUNC.code()) {
      return Linked.of(owner).function(number);
    }
    throw unsupported("Passing a value of type " + type);
  }

  /** A function's number counts in the instance of {@link #ownerOf}, which must be {@code in}. */
  long toWasm(ValType type, Arguments values, int at, @Nullable Instance in) {
    return switch (type.opcode()) {
      case ValType.ID.I32 -> values.int32(at);
      case ValType.ID.I64 -> values.bigint(at).longValue();
      case ValType.ID.F32 -> Value.floatToLong((float) values.number(at));
      case ValType.ID.F64 -> Value.doubleToLong(values.number(at));
      case ValType.ID.V128 -> throw vector();
      default -> referenceToWasm(type, values.value(at), in);
    };
  }

  private int referenceToWasm(ValType type, Object value, @Nullable Instance in) {
    if (value == none && type.isNullable()) {
      return REF_NULL_VALUE;
    } else if (Externs.isExtern(type)) {
      return externs.numberOf(value);
    } else if (type.typeIdx() != ValType.TypeIdxCode.FUNC.code()) {
      throw unsupported("Passing a value of type " + type);
    } else if (funcOf(value).owner != in) {
      throw unsupported("Passing another instance's function, but in a table,");
    }
    return funcOf(value).index;
  }

  @Nullable Instance ownerOf(ValType type, Object value) {
    return value != none && type.equals(ValType.FuncRef) ? funcOf(value).owner : null;
  }

  /** Returns null for a function that no module made. */
  @Nullable Func funcIfAny(Object function) {
    Arguments func = realm.view(hook("funcOf", function));
    return func.isNullish(0) ? null : func.token(0, Func.class);
  }

  private Func funcOf(Object function) {
    Func func = funcIfAny(function);
    if (func == null) {
      throw new JsError(
          JsError.Type.TYPE_ERROR,
          "function-typed object must be null (if nullable) or a Wasm function object");
    }
    return func;
  }

  private static JsError vector() {
    return new JsError(
        JsError.Type.TYPE_ERROR, "type incompatibility when transforming from/to JS");
  }

  private static JsError unsupported(String what) {
    return new JsError(JsError.Type.TYPE_ERROR, what + " is not supported by Gyre");
  }

  private Object[] allToJs(List<ValType> types, long[] bits, Instance owner) {
    Object[] values = new Object[types.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = toJs(types.get(i), bits[i], owner);
    }
    return values;
  }

  private long[] allToWasm(List<ValType> types, Arguments values, Instance in) {
    long[] bits = new long[types.size()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = toWasm(types.get(i), values, i, in);
    }
    return bits;
  }

  /** Makes a JavaScript function of one of a module's. */
  Object export(Func func) {
    FunctionType type = func.type();
    NativeFunction body = args -> guarded(() -> call(func, type, args));
    return hook("wrap", body, func, func.index, type.params().size());
  }

  private @Nullable Object call(Func func, FunctionType type, Arguments args) {
    long[] bits =
        func.owner.getMachine().call(func.index, allToWasm(type.params(), args, func.owner));
    Object[] results = allToJs(type.returns(), bits, func.owner);
    return results.length > 1 ? Arrays.asList(results) : results.length == 1 ? results[0] : null;
  }

  /** Runs a module's code, and makes JavaScript's errors of its traps and exceptions. */
  @Nullable Object guarded(Supplier<@Nullable Object> work) {
    externs.enter();
    try {
      return work.get();
    } catch (WasmException thrown) {
      var tag = thrown.instance().tag(thrown.tagIdx());
      Object[] payload = allToJs(tag.type().params(), thrown.args(), thrown.instance());
      return hook("raiseException", wrapperOf("tag", tag), Arrays.asList(payload));
    } catch (ChicoryException trap) {
      if (trap.getCause() instanceof StackOverflowError) {
        throw new JsError(JsError.Type.RANGE_ERROR, "Maximum call stack size exceeded");
      }
      return hook("raise", "RuntimeError", reword(String.valueOf(trap.getMessage())));
    } finally {
      externs.leave();
    }
  }

  private static String reword(String trap) {
    return TRAPS.keySet().stream()
        .filter(trap::startsWith)
        .findFirst()
        .map(TRAPS::get)
        .orElse(trap);
  }

  /** Makes a function for a module of one of JavaScript's. */
  WasmFunctionHandle toImport(Object function, FunctionType type) {
    int count = type.returns().size();
    return (caller, bits) -> {
      Object result;
      try {
        result = realm.call(function, null, allToJs(type.params(), bits, caller));
      } catch (RuntimeException thrown) {
        throw toException(thrown, caller);
      }
      Arguments results =
          count > 1 ? realm.view(hook("spread", result, count)).array(0) : realm.view(result);
      return allToWasm(type.returns(), results, caller);
    };
  }

  /** Lets a module catch a {@code WebAssembly.Exception} whose tag it knows. */
  private RuntimeException toException(RuntimeException original, Instance caller) {
    int tags = caller.imports().tagCount() + caller.tagCount();
    Thrown thrown = tags == 0 ? null : Thrown.of(original);
    for (int i = 0; thrown != null && i < tags; i++) {
      Arguments payload =
          realm.view(hook("payloadOf", thrown.value(), wrapperOf("tag", caller.tag(i))));
      if (!payload.isNullish(0)) {
        long[] bits = allToWasm(caller.tag(i).type().params(), payload.array(0), caller);
        return new WasmException(caller, i, bits);
      }
    }
    return original;
  }

  /** Returns the one JavaScript object of a memory, table, global or tag. */
  Object wrapperOf(String kind, Object part) {
    WeakReference<Object> known = wrappers.get(part);
    Object wrapper = known == null ? null : known.get();
    if (wrapper == null) {
      wrapper = hook("adopt", kind, part);
      remember(part, wrapper);
    }
    return wrapper;
  }

  <T> T remember(T part, Object wrapper) {
    wrappers.put(part, new WeakReference<>(wrapper));
    return part;
  }
}
