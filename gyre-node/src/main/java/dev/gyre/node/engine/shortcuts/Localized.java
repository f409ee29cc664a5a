package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.DatePrototypeBuiltins;
import com.oracle.truffle.js.builtins.NumberPrototypeBuiltins;
import com.oracle.truffle.js.builtins.StringPrototypeBuiltins;
import com.oracle.truffle.js.nodes.intl.InitializeDateTimeFormatNode;
import com.oracle.truffle.js.nodes.intl.InitializeDateTimeFormatNode.Defaults;
import com.oracle.truffle.js.nodes.intl.InitializeDateTimeFormatNode.Required;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.intl.JSCollator;
import com.oracle.truffle.js.runtime.builtins.intl.JSCollatorObject;
import com.oracle.truffle.js.runtime.builtins.intl.JSDateTimeFormat;
import com.oracle.truffle.js.runtime.builtins.intl.JSDateTimeFormatObject;
import com.oracle.truffle.js.runtime.builtins.intl.JSNumberFormat;
import com.oracle.truffle.js.runtime.builtins.intl.JSNumberFormatObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code localeCompare}, and the {@code toLocale...String} of numbers and dates. The engine makes a
 * collator or a format for every call, which takes far longer than using it.
 */
final class Localized implements MethodCall.Builtin {
  private static final TruffleString COMPARE = Strings.constant("localeCompare");
  private static final TruffleString WHOLE = Strings.constant("toLocaleString");
  private static final TruffleString DAY = Strings.constant("toLocaleDateString");
  private static final TruffleString TIME = Strings.constant("toLocaleTimeString");

  static final List<TruffleString> NAMES = List.of(COMPARE, WHOLE, DAY, TIME);

  private final JSFunctionData compare;
  private final JSFunctionData number;
  private final JSFunctionData moment;
  private final JSFunctionData day;
  private final JSFunctionData time;

  Localized(JSContext context) {
    compare = MethodCall.builtin(context, StringPrototypeBuiltins.BUILTINS, COMPARE);
    number = MethodCall.builtin(context, NumberPrototypeBuiltins.BUILTINS, WHOLE);
    moment = MethodCall.builtin(context, DatePrototypeBuiltins.BUILTINS, WHOLE);
    day = MethodCall.builtin(context, DatePrototypeBuiltins.BUILTINS, DAY);
    time = MethodCall.builtin(context, DatePrototypeBuiltins.BUILTINS, TIME);
  }

  @Override
  @TruffleBoundary
  public @Nullable Object attempt(Object[] call) {
    if (!(JSArguments.getFunctionObject(call) instanceof JSFunctionObject method)
        || method.getRealm() != JSRealm.get(null)) {
      return null;
    }
    JSFunctionData which = method.getFunctionData();
    Object self = JSArguments.getThisObject(call);
    if (which == compare
        && self instanceof TruffleString one
        && at(call, 0) instanceof TruffleString other) {
      return Formats.of(method).find(at(call, 1), at(call, 2), Localized::newCollator)
              instanceof JSCollatorObject collator
          ? JSCollator.compare(collator, Strings.toJavaString(one), Strings.toJavaString(other))
          : null;
    } else if (which == number && JSRuntime.isNumber(self)) {
      return Formats.of(method).find(at(call, 0), at(call, 1), Localized::newNumberFormat)
              instanceof JSNumberFormatObject format
          ? JSNumberFormat.format(format, JSRuntime.toDouble(self))
          : null;
    } else if ((which == moment || which == day || which == time)
        && self instanceof JSDateObject date
        && !Double.isNaN(date.getTimeMillis())) {
      Formats.Maker maker = (realm, arguments) -> newDateFormat(which, realm, arguments);
      return Formats.of(method).inLocalZone().find(at(call, 0), at(call, 1), maker)
              instanceof JSDateTimeFormatObject format
          ? JSDateTimeFormat.format(format, date.getTimeMillis())
          : null;
    }
    return null;
  }

  private static Object at(Object[] call, int index) {
    return index < JSArguments.getUserArgumentCount(call)
        ? JSArguments.getUserArgument(call, index)
        : Undefined.instance;
  }

  private static Object newCollator(JSRealm realm, Object[] arguments) {
    return JSRuntime.construct(realm.getCollatorConstructor(), arguments);
  }

  private static Object newNumberFormat(JSRealm realm, Object[] arguments) {
    return JSRuntime.construct(realm.getNumberFormatConstructor(), arguments);
  }

  /** These methods have other defaults than the constructor. */
  private Object newDateFormat(JSFunctionData which, JSRealm realm, Object[] arguments) {
    JSContext context = realm.getContext();
    InitializeDateTimeFormatNode setUp =
        InitializeDateTimeFormatNode.createInitalizeDateTimeFormatNode(
            context,
            which == day ? Required.DATE : which == time ? Required.TIME : Required.ANY,
            which == day ? Defaults.DATE : which == time ? Defaults.TIME : Defaults.ALL);
    new Holder(context, setUp).adoptChildren();
    return setUp.executeInit(JSDateTimeFormat.create(context, realm), arguments[0], arguments[1]);
  }

  /** The engine's nodes must be part of a tree. */
  private static final class Holder extends RootNode {
    @SuppressWarnings("unused")
    @Child
    private Node held;

    Holder(JSContext context, Node held) {
      super(context.getLanguage());
      this.held = held;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      throw new UnsupportedOperationException("It only holds a node.");
    }
  }
}
