package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.js.nodes.promise.NewPromiseCapabilityNode;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.loop.Timer;
import dev.gyre.node.engine.realm.SharedMemory.Waiter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code Atomics} that wait and wake. The engine's own cannot be interrupted, and
 * know of no loop.
 */
enum Waits implements NativeFunction {
  WAIT("wait"),
  WAIT_ASYNC("waitAsync"),
  NOTIFY("notify");

  /** Thirty years, which is as good as for ever. */
  private static final double LONGEST_MILLIS = 1e12;

  private final String function;

  Waits(String function) {
    this.function = function;
  }

  static void install(JSRealm realm) {
    var atomics =
        (JSDynamicObject) JSObject.get(realm.getGlobalObject(), Strings.constant("Atomics"));
    for (Waits each : values()) {
      var function = NativeCall.toFunction(realm, each.function, each);
      var length = PropertyDescriptor.createData(each == NOTIFY ? 3 : 4);
      JSObject.defineOwnProperty(function, Strings.LENGTH, length);
      JSObject.set(atomics, function.getFunctionData().getName(), function);
    }
  }

  @Override
  public Object call(Arguments args) {
    if (!(args.value(0) instanceof JSTypedArrayObject array
        && (array.getArrayType().getFactory() == TypedArrayFactory.Int32Array
            || array.getArrayType().getFactory() == TypedArrayFactory.BigInt64Array))) {
      throw refusal(args, "is not an int32 or BigInt64 typed array.");
    }
    boolean isShared = array.getArrayBuffer() instanceof JSArrayBufferObject.Shared;
    if (!isShared && this != NOTIFY) {
      throw refusal(args, "is not a shared typed array.");
    }
    int length = array.getLength();
    double index = whole(args.number(1));
    if (index < 0 || index >= length) {
      throw new JsError(JsError.Type.RANGE_ERROR, "Invalid atomic access index");
    }
    int width = array.getArrayType().bytesPerElement();
    int offset = array.getByteOffset() + ((int) index) * width;
    if (this == NOTIFY) {
      double most = args.value(2) == Undefined.instance ? Integer.MAX_VALUE : whole(args.number(2));
      return isShared ? SharedMemory.of(array.getArrayBuffer()).wake(offset, most) : 0;
    }
    long expected = width == Long.BYTES ? args.bigint(2).longValue() : args.int32(2);
    double millis = args.number(3);
    long nanos = millis < LONGEST_MILLIS ? (long) (Math.max(0, millis) * 1e6) : Long.MAX_VALUE;
    SharedMemory memory = SharedMemory.of(array.getArrayBuffer());
    Waiter waiter =
        memory.enlist(Agent.of(JSRealm.get(null)), offset, width == Long.BYTES, expected);
    if (waiter == null || nanos == 0) {
      String result = waiter == null ? "not-equal" : end(memory, waiter);
      return this == WAIT ? result : outcome(false, result);
    }
    return this == WAIT
        ? block(memory, waiter, nanos)
        : outcome(true, promise(memory, waiter, nanos));
  }

  private static double whole(double number) {
    return (double) (long) number;
  }

  private static JsError refusal(Arguments args, String complaint) {
    Object subject =
        args.value(0) instanceof JSTypedArrayObject array
            ? "[object " + array.getClassName() + "]"
            : JSRuntime.safeToString(args.value(0));
    return new JsError(JsError.Type.TYPE_ERROR, subject + " " + complaint);
  }

  private static Map<String, Object> outcome(boolean isAsync, Object value) {
    Map<String, Object> outcome = new LinkedHashMap<>();
    outcome.put("async", isAsync);
    outcome.put("value", value);
    return outcome;
  }

  private static String end(SharedMemory memory, Waiter waiter) {
    return memory.withdraw(waiter) ? "timed-out" : "ok";
  }

  private static String block(SharedMemory memory, Waiter waiter, long nanos) {
    Agent agent = waiter.agent();
    long began = agent.loop.clock().elapsed();
    try {
      TruffleSafepoint.setBlockedThreadInterruptible(
          null,
          notified -> {
            long spent = nanos == Long.MAX_VALUE ? 0 : agent.loop.clock().elapsed() - began;
            agent.sleep(notified, Math.max(0, nanos - spent));
          },
          waiter.notified());
    } catch (RuntimeException interrupted) {
      memory.withdraw(waiter);
      throw interrupted;
    }
    return end(memory, waiter);
  }

  /** As on Node, the wait does not keep the loop alive. */
  private static Object promise(SharedMemory memory, Waiter waiter, long nanos) {
    Agent agent = waiter.agent();
    JSRealm realm = JSRealm.get(null);
    PromiseCapabilityRecord promise = NewPromiseCapabilityNode.createDefault(realm);
    Callback resolve = new Callback(realm, promise.getResolve(), Undefined.instance);
    Runnable giveUp =
        () -> {
          if (memory.withdraw(waiter)) {
            resolve.call("timed-out");
          }
        };
    Timer timer =
        nanos == Long.MAX_VALUE
            ? null
            : agent.loop.setTimeout(giveUp, Duration.ofNanos(nanos).plusNanos(999_999)).unref();
    var unused = waiter.notified().thenRun(() -> agent.post(() -> succeed(resolve, timer)));
    return promise.getPromise();
  }

  private static void succeed(Callback resolve, @Nullable Timer timer) {
    if (timer != null) {
      timer.cancel();
    }
    resolve.call("ok");
  }
}
