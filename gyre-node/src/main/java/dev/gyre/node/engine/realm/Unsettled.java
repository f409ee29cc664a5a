package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import java.lang.reflect.Field;
import org.graalvm.collections.EconomicMap;
import org.jspecify.annotations.Nullable;

/**
 * An accessor that will become a plain property, at no cost to the {@link Stability} of its owner.
 * Otherwise a program's first {@code console} would undo all compiled code that reads {@code
 * Buffer}.
 */
final class Unsettled {
  /**
   * Every read of a global takes its key's assumption, and a key that has broken one never gets
   * another. So this stands in until there is a value. Any change of the property displaces it.
   */
  private static final Assumption NOT_YET = Truffle.getRuntime().createAssumption();

  private static final Field IS_FINAL =
      PrivateFields.field(
          PrivateFields.classNamed("com.oracle.truffle.api.object.ExtLocations$InstanceLocation"),
          "finalAssumption");

  static {
    NOT_YET.invalidate();
  }

  private Unsettled() {}

  /** {@code both} is the getter and the setter. */
  static void define(
      JSRealm realm, JSDynamicObject owner, TruffleString key, JSDynamicObject both, int flags) {
    if (!realm.getContext().isSingleRealm()) {
      // Several realms share their shapes, which a constant would set apart.
      JSObjectUtil.defineAccessorProperty(realm.getContext(), owner, key, both, both, flags);
      return;
    }
    // Truffle replaces a constant in place. For any other, it adds all later properties anew.
    DynamicObjectLibrary.getUncached()
        .putConstant(owner, key, new Accessor(both, both), flags | JSProperty.ACCESSOR);
    var assumptions = ofGlobals(realm, owner);
    if (assumptions != null) {
      assumptions.putIfAbsent(key, NOT_YET);
    }
  }

  static void settle(JSRealm realm, JSDynamicObject owner, TruffleString key, Object value) {
    var assumptions = ofGlobals(realm, owner);
    boolean isFirstChange = assumptions != null && assumptions.get(key) == NOT_YET;
    PropertyDescriptor plain = PropertyDescriptor.createData(value);
    plain.setWritable(true);
    Property old = owner.getShape().getProperty(key);
    boolean wasConstant =
        old != null && JSProperty.isAccessor(old) && old.getLocation().isConstant();
    if (JSObject.defineOwnProperty(owner, key, plain, false) && wasConstant) {
      // The location that follows a constant is new, but is taken for one that has been
      // overwritten.
      PrivateFields.set(IS_FINAL, owner.getShape().getProperty(key).getLocation(), null);
    }
    if (assumptions != null && isFirstChange) {
      assumptions.removeKey(key);
    }
  }

  private static @Nullable EconomicMap<Object, Assumption> ofGlobals(
      JSRealm realm, JSDynamicObject owner) {
    boolean hasAny =
        owner == realm.getGlobalObject()
            && owner.getShape().getPropertyAssumption(Strings.UNDEFINED).isValid();
    return hasAny ? Stability.byKey(owner.getShape()) : null;
  }
}
