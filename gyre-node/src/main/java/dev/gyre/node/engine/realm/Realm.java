package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSObjectFactory;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.shortcuts.Shortcuts;
import dev.gyre.node.engine.wording.FreshErrors;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * One JavaScript global scope, whose promise jobs belong to an event loop. Only the thread that
 * opened it may use it, and that thread may use no other realm until it is closed.
 *
 * <p>JavaScript values are plain {@code Object}s here, opaque to other packages. {@link #toJs} says
 * how Java values convert, and {@link Arguments} converts back.
 */
public final class Realm implements AutoCloseable {
  private final Context context;
  private final JSRealm js;
  private final Promises promises;
  private final boolean zoneWasNamed;

  /** Opens a realm whose locale and time zone are the ones that {@code env} names. */
  public Realm(Engine engine, EventLoop loop, Map<String, String> env) {
    context = engine.newContext(Locales.of(env));
    context.initialize(JavaScriptLanguage.ID);
    context.enter();
    js = JavaScriptLanguage.getCurrentJSRealm();
    JSContext code = js.getContext();
    if (Shortcuts.areWantedBy(code)) {
      PrivateFields.set(JSContext.class, "nodeFactory", code, new Shortcuts(code));
    }
    FreshErrors.install(
        code, (JSObjectFactory[]) PrivateFields.get(JSContext.class, "errorObjectFactories", code));
    HalfFloats.removeIfBroken(js);
    promises = new Promises(js, loop);
    js.setEmbedderData(new Surroundings(engine.shared, loop, promises));
    CallSites.install(js);
    DeepJson.install(js);
    ResolvedOptions.install(js);
    zoneWasNamed = env.containsKey("TZ");
    if (zoneWasNamed) {
      setZone(env.get("TZ"));
    }
  }

  /** Moves this realm's local time to a value of {@code TZ}, or to what it is without one. */
  public void setZone(@Nullable String variable) {
    LocalZone.set(js, variable == null && zoneWasNamed ? LocalZone.MACHINE : variable);
  }

  public Locale locale() {
    return js.getContext().getLocale();
  }

  /**
   * Compiles {@code body} as the body of a sloppy-mode function, keeping its lines and columns.
   *
   * @param name the file name for stack traces, which for a built-in starts with {@code node:}
   */
  public Object compileFunction(String body, String name, List<String> parameters) {
    return FunctionCompiler.compile(js, body, name, parameters);
  }

  /** Returns the text of one of Gyre's own files, read once for all realms, or null. */
  public @Nullable String resource(String path) {
    return SharedCode.of(js).resource(path);
  }

  /** Calls a JavaScript function with Java or JavaScript values. */
  public Object call(Object function, @Nullable Object self, @Nullable Object... arguments) {
    return JSRuntime.call(function, toJs(self), Values.allToJs(js, arguments));
  }

  /** Calls a JavaScript function, and returns its result ready to convert, at index 0. */
  public Arguments ask(Object function, @Nullable Object... arguments) {
    return Arguments.of(js, call(function, Undefined.instance, arguments));
  }

  /** Returns a property of a JavaScript object. */
  public Object get(Object object, String key) {
    return JSObject.get((JSDynamicObject) object, Strings.fromJavaString(key));
  }

  /**
   * Converts a Java value. Null becomes undefined; strings, booleans and numbers stay what they
   * are; a {@code BigInteger} becomes a BigInt, a {@code byte[]} an ArrayBuffer over the same
   * bytes, a {@code List} an array, a {@code Map} with string keys an object, a {@link
   * NativeFunction} a function and a {@link JsError} an Error. A JavaScript value is returned as it
   * is. Anything else becomes an opaque token that {@link Arguments#token} gives back.
   */
  public Object toJs(@Nullable Object value) {
    return Values.toJs(js, value);
  }

  /** Returns the promise queue's link to the loop. */
  public Promises promises() {
    return promises;
  }

  JSRealm js() {
    return js;
  }

  @Override
  public void close() {
    context.leave();
    context.close();
  }
}
