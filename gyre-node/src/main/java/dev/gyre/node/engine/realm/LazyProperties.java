package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.List;

/**
 * Properties whose values are made on first use. Every realm defines some three hundred, which in
 * interpreted JavaScript would be most of the cost of a short run.
 */
public final class LazyProperties {
  /**
   * The getter and the setter of one property. Either makes it plain, unless an heir is assigned
   * to.
   */
  private record Accessor(JSRealm realm, JSDynamicObject owner, TruffleString key, Object make)
      implements NativeFunction {
    @Override
    public Object call(Arguments args) {
      if (args.count() > 0
          && args.receiver() != owner
          && args.receiver() instanceof JSObject heir) {
        return JSRuntime.createDataProperty(heir, key, args.value(0));
      }
      Object value =
          args.count() > 0
              ? args.value(0)
              : JSRuntime.call(make, Undefined.instance, new Object[] {key});
      Unsettled.settle(realm, owner, key, value);
      return value;
    }
  }

  /** The names that one function goes by, and what all realms share of it. */
  record Signature(List<TruffleString> keys, JSFunctionData function) {}

  private final JSRealm realm;

  public LazyProperties(Realm realm) {
    this.realm = realm.js();
  }

  /**
   * Defines accessors that call the JavaScript function {@code make} with their name, once.
   *
   * @param names separated by spaces
   */
  public void defineValues(Object target, String names, Object make, boolean enumerable) {
    JSDynamicObject owner = (JSDynamicObject) target;
    JSFunctionData body = SharedCode.of(realm).nativeBody(realm.getContext(), "lazy");
    int flags = JSAttributes.fromConfigurableEnumerable(true, enumerable);
    for (TruffleString key : SharedCode.of(realm).keys(names)) {
      JSDynamicObject both =
          JSFunction.create(realm, body, Closures.over(new Accessor(realm, owner, key, make)));
      Unsettled.define(realm, owner, key, both, flags);
    }
  }

  /**
   * Defines functions that pass each call to the one that {@code make} gives for their name.
   *
   * @param signatures such as {@code "open/4 readUInt8|readUint8/0"}: names, then a length
   */
  public void defineFunctions(Object target, String signatures, Object make) {
    for (Signature each :
        SharedCode.of(realm).signatures(realm.getContext(), signatures, this::parse)) {
      Object function = Forwarder.create(realm, each.function(), make);
      for (TruffleString key : each.keys()) {
        JSObjectUtil.defineDataProperty(
            realm.getContext(), (JSDynamicObject) target, key, function, JSAttributes.getDefault());
      }
    }
  }

  private List<Signature> parse(String text) {
    List<Signature> signatures = new ArrayList<>();
    for (String word : text.split(" ", -1)) {
      String[] parts = word.split("/", -1);
      List<TruffleString> keys = SharedCode.of(realm).keys(parts[0].replace('|', ' '));
      int length = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
      signatures.add(
          new Signature(keys, Forwarder.declare(realm.getContext(), keys.get(0), length)));
    }
    return signatures;
  }
}
