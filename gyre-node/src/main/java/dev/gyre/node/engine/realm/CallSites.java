package dev.gyre.node.engine.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What GraalJS lacks of the stack trace API that Node has. */
enum CallSites implements NativeFunction {
  /** The first value of {@code Error.prepareStackTrace}, for a hook to hand over to. */
  FORMAT("ErrorPrepareStackTrace"),
  LINE("getEnclosingLineNumber"),
  COLUMN("getEnclosingColumnNumber"),
  HASH("getScriptHash");

  private final String function;

  CallSites(String function) {
    this.function = function;
  }

  static void install(JSRealm realm) {
    for (CallSites each : values()) {
      JSFunctionObject function = NativeCall.toFunction(realm, each.function, each);
      JSObjectUtil.putDataProperty(
          each == FORMAT
              ? realm.getErrorConstructor(JSErrorType.Error)
              : realm.getCallSitePrototype(),
          each == FORMAT ? JSError.PREPARE_STACK_TRACE_NAME : function.getFunctionData().getName(),
          function,
          JSAttributes.getDefaultNotEnumerable());
    }
  }

  @Override
  public Object call(Arguments args) {
    if (this == FORMAT) {
      return format(args);
    }
    SourceSection code = enclosing(frameOf(args.receiver()));
    if (this == HASH) {
      return code == null ? "" : sha256(code.getSource().getCharacters().toString());
    }
    return code == null
        ? Null.instance
        : this == LINE ? code.getStartLine() : code.getStartColumn();
  }

  private static String format(Arguments args) {
    if (!(args.value(0) instanceof JSObject error && args.value(1) instanceof JSObject)) {
      throw new JsError(
          JsError.Type.TYPE_ERROR, "prepareStackTrace takes an error and its call sites");
    }
    String name = textOf(JSObject.get(error, JSError.NAME), "Error");
    String message = textOf(JSObject.get(error, JSError.MESSAGE), "");
    StringBuilder stack = new StringBuilder(name);
    stack.append(name.isEmpty() || message.isEmpty() ? "" : ": ").append(message);
    Arguments sites = args.array(1);
    for (int i = 0; i < sites.count(); i++) {
      stack.append("\n    at ").append(lineOf(sites, i));
    }
    return stack.toString();
  }

  /** A site of the engine's own is spared the calls that turn an object into text. */
  private static String lineOf(Arguments sites, int index) {
    JSRealm realm = JSRealm.get(null);
    return sites.value(index) instanceof JSObject site
            && !Agent.of(realm).heedsOffsets
            && site.getShape().getPropertyCount() == 0
            && JSObjectUtil.getPrototype(site) == realm.getCallSitePrototype()
        ? Strings.toJavaString(frameOf(site).toString(realm.getContext()))
        : sites.string(index);
  }

  private static String textOf(Object value, String otherwise) {
    return value == Undefined.instance
        ? otherwise
        : Strings.toJavaString(JSRuntime.toString(value));
  }

  static JSStackTraceElement frameOf(Object site) {
    if (!(site instanceof JSDynamicObject object
        && JSObjectUtil.getHiddenProperty(object, JSError.STACK_TRACE_ELEMENT_PROPERTY_NAME)
            instanceof JSStackTraceElement frame)) {
      throw new JsError(JsError.Type.TYPE_ERROR, "The receiver must be a CallSite");
    }
    return frame;
  }

  /** Returns the function that a call is in, or null for a built-in. */
  static @Nullable SourceSection enclosing(JSStackTraceElement frame) {
    return frame.getFunction() instanceof JSFunctionObject function
            && !JSFunction.isBuiltin(function)
        ? ((RootCallTarget) JSFunction.getCallTarget(function)).getRootNode().getSourceSection()
        : null;
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
