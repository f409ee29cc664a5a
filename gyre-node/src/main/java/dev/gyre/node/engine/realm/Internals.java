package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.node.engine.data.Likeness;
import dev.gyre.node.engine.data.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the state of JavaScript values that the language hides, without changing it. */
public final class Internals {
  private Internals() {}

  /** Returns 0 for a pending promise; else 1 and its value, or 2 and its reason. */
  public static List<Object> ofPromise(Object value) {
    JSPromiseObject promise = (JSPromiseObject) value;
    int state = promise.getPromiseState();
    return state == 0 ? List.of(state) : List.of(state, promise.getPromiseResult());
  }

  /** Returns the target and the handler, which are both null once the proxy is revoked. */
  public static List<Object> ofProxy(Object value) {
    JSProxyObject proxy = (JSProxyObject) value;
    Object handler = proxy.getProxyHandler();
    return List.of(handler == Null.instance ? handler : proxy.getProxyTarget(), handler);
  }

  /** Returns what a Map or Set iterator has yet to give, flattened, and whether it gives pairs. */
  public static List<Object> ofIterator(Object value) {
    JSCollectionIteratorObject iterator = (JSCollectionIteratorObject) value;
    int kind = iterator.getIterationKind();
    List<Object> items = new ArrayList<>();
    JSHashMap.Cursor cursor = iterator.getNextIndex().copy();
    while (iterator.getIteratedObject() != Undefined.instance && cursor.advance()) {
      if ((kind & JSRuntime.ITERATION_KIND_KEY) != 0) {
        items.add(cursor.getKey());
      }
      if ((kind & JSRuntime.ITERATION_KIND_VALUE) != 0) {
        items.add(iterator instanceof JSMapIteratorObject ? cursor.getValue() : cursor.getKey());
      }
    }
    return List.of(items, kind == JSRuntime.ITERATION_KIND_KEY_PLUS_VALUE);
  }

  /** Returns the own keys that are not indices. An array's length does not add to the cost. */
  public static List<Object> namedKeys(Object value, boolean hiddenToo) {
    JSObject object = (JSObject) value;
    List<Object> keys =
        object instanceof JSArrayObject || object instanceof JSTypedArrayObject
            ? JSShape.getPropertyKeyList(object.getShape(), true, true)
            : object.ownPropertyKeys();
    List<Object> named = new ArrayList<>();
    for (Object key : keys) {
      if (!JSRuntime.isArrayIndex(key) && (hiddenToo || isEnumerable(object, key))) {
        named.add(key);
      }
    }
    return named;
  }

  /** Returns true only if both are plain data, and alike. False tells nothing. */
  public static boolean areSurelyAlike(Object a, Object b) {
    JSRealm realm = JSRealm.get(null);
    return new Likeness(realm, Agent.of(realm).shapes()).areSurelyAlike(a, b);
  }

  /** Returns what the running agent knows of the shapes of objects. */
  public static Shapes shapes() {
    return Agent.of(JSRealm.get(null)).shapes();
  }

  private static boolean isEnumerable(JSObject object, Object key) {
    PropertyDescriptor property = object.getOwnProperty(key);
    return property != null && property.getEnumerable();
  }

  /** Returns the source text of the innermost call under way in the program's own code. */
  public static @Nullable String callingExpression() {
    return Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              Node call = frame.getCallNode();
              SourceSection section = call == null ? null : call.getEncapsulatingSourceSection();
              return section == null
                      || section.getCharLength() == 0
                      || section.getSource().isInternal()
                      || section.getSource().getName().startsWith("node:")
                  ? null
                  : section.getCharacters().toString();
            });
  }
}
