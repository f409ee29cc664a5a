package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.nodes.binary.InNode;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSProxy;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSUncheckedProxyHandler;
import com.oracle.truffle.js.runtime.builtins.JSUncheckedProxyHandlerObject;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A global object that stands for one of the program's, its face. The face is asked first, and the
 * realm's own global, which has the standard's functions, second. A change goes to both.
 */
final class Contextified {
  private final JSRealm realm;
  private final JSObject face;
  private final JSDynamicObject own;
  private final JSDynamicObject handler;
  private final JSDynamicObject global;

  /** Makes it the realm's global object. */
  Contextified(JSRealm realm, JSObject face) {
    this.realm = realm;
    this.face = face;
    own = realm.getGlobalObject();
    // An ordinary proxy could not show a fixed property that its target lacks.
    handler = JSUncheckedProxyHandler.create(realm.getContext(), realm);
    JSObject.setPrototype(handler, Null.instance);
    global = JSProxy.create(realm.getContext(), realm, own, handler);
    trap("has", args -> has(args.value(1)));
    trap("get", args -> get(args.value(1), args.value(2)));
    trap("set", args -> set(args.value(1), args.value(2), args.value(3)));
    trap("getOwnPropertyDescriptor", args -> describe(args.value(1)));
    trap("defineProperty", args -> define(args.value(1), args.value(2)));
    trap(
        "deleteProperty",
        args -> face.delete(args.value(1), false) && own.delete(args.value(1), false));
    trap("ownKeys", args -> keys());
    trap(
        "preventExtensions",
        args -> {
          throw Errors.createTypeError("Cannot prevent extensions");
        });
    JSObject.set(own, Strings.constant("globalThis"), global);
    realm.setGlobalObject(global);
  }

  static boolean isGlobal(Object value) {
    return value instanceof JSProxyObject proxy
        && proxy.getProxyHandler() instanceof JSUncheckedProxyHandlerObject;
  }

  private void trap(String name, NativeFunction body) {
    var function = NativeCall.toFunction(realm, name, body);
    JSObjectUtil.putDataProperty(
        handler, function.getFunctionData().getName(), function, JSAttributes.getDefault());
  }

  /** What the face inherits can be read, as a variable too, but {@code in} does not see it. */
  private boolean has(Object key) {
    return face.hasOwnProperty(key)
        || own.hasProperty(key)
        || (face.hasProperty(key) && NodeUtil.findParent(callNode(), InNode.class) == null);
  }

  private Object get(Object key, Object receiver) {
    if (!face.hasProperty(key)) {
      Object value = own.getHelper(receiver, key, null);
      return value == null ? Undefined.instance : value;
    }
    Object value = JSObject.get(face, key);
    return value == face ? global : value;
  }

  private boolean set(Object key, Object value, Object receiver) {
    if (receiver != global) {
      return own.set(key, value, receiver, false, null);
    }
    PropertyDescriptor inOwn = own.getOwnProperty(key);
    if (isReadOnly(inOwn)) {
      return refuse("Cannot assign to read only property '%s' of object '#<Object>'", key);
    }
    PropertyDescriptor inFace = face.getOwnProperty(key);
    if (isReadOnly(inFace)) {
      return refuse("Cannot redefine property: %s", key);
    }
    face.set(key, value, face, false, null);
    if (inFace == null || inFace.isDataDescriptor()) {
      own.defineOwnProperty(
          key,
          inOwn == null
              ? PropertyDescriptor.createDataDefault(value)
              : PropertyDescriptor.createData(value),
          false);
    }
    return true;
  }

  private static boolean isReadOnly(@Nullable PropertyDescriptor property) {
    return property != null && property.isDataDescriptor() && !property.getWritable();
  }

  /** In strict code the engine's own error would speak of a proxy. */
  private static boolean refuse(String complaint, Object key) {
    if (callNode().getRootNode() instanceof FunctionRootNode root
        && root.getFunctionData().isStrict()
        && !root.getFunctionData().isBuiltin()) {
      throw Errors.createTypeError(complaint.formatted(key));
    }
    return false;
  }

  /** Returns the node that has called the trap. */
  private static Node callNode() {
    return Truffle.getRuntime().iterateFrames(frame -> frame.getCallNode());
  }

  private Object describe(Object key) {
    PropertyDescriptor property = face.getOwnProperty(key);
    return JSRuntime.fromPropertyDescriptor(
        property != null ? property : own.getOwnProperty(key), realm.getContext());
  }

  private boolean define(Object key, Object descriptor) {
    PropertyDescriptor property = JSRuntime.toPropertyDescriptor(descriptor);
    PropertyDescriptor inOwn = own.getOwnProperty(key);
    if (isDeclaration(property) || (isReadOnly(inOwn) && !inOwn.getConfigurable())) {
      return own.defineOwnProperty(key, property, false);
    } else if (!face.defineOwnProperty(key, property, false)) {
      return false;
    }
    own.defineOwnProperty(key, property, false);
    return true;
  }

  /** That of a {@code var} or a function, which reaches the face only once it has a value. */
  private static boolean isDeclaration(PropertyDescriptor property) {
    return property.getValue() == Undefined.instance
        && property.getWritable()
        && property.getEnumerable()
        && property.hasConfigurable()
        && !property.getConfigurable();
  }

  private List<Object> keys() {
    Set<Object> keys = new LinkedHashSet<>(own.ownPropertyKeys());
    keys.addAll(face.ownPropertyKeys());
    return List.copyOf(keys);
  }
}
