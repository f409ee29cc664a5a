package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.shortcuts.Shortcut;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One JavaScript global scope: an {@link Agent}'s own, or a {@code vm} context. Only its agent's
 * thread may use it.
 *
 * <p>JavaScript values are plain {@code Object}s here, opaque to other packages. {@link #toJs} says
 * how Java values convert, and {@link Arguments} converts back.
 */
public final class Realm {
  @Nullable NativeFunction importer;
  @Nullable Object jobWrapper;

  private final Agent agent;
  private final JSRealm js;

  Realm(Agent agent, JSRealm js) {
    this.agent = agent;
    this.js = js;
  }

  /** Puts Gyre's functions in the place of the engine's, where those will not do. */
  void install() {
    HalfFloats.removeIfBroken(js);
    if (Shortcut.PROMISE.isOn()) {
      PromiseShortcuts.install(js);
    }
    if (Shortcut.PROTOTYPE.isOn()) {
      PrototypeChange.install(js);
    }
    CallSites.install(js);
    Json.install(js);
    ResolvedOptions.install(js);
    Waits.install(js);
  }

  public Object global() {
    return js.getGlobalObject();
  }

  /**
   * Has the properties of {@code object} be globals of this realm, and its new globals go there.
   */
  public void contextify(Object object) {
    var unused = new Contextified(js, (JSObject) object);
  }

  /** Runs the promise jobs of a realm that keeps its own. */
  public void runOwnJobs() {
    OwnJobs jobs = Surroundings.of(js).jobs();
    if (jobs != null) {
      jobs.run();
    }
  }

  public Agent agent() {
    return agent;
  }

  /** Moves the agent's local time to a value of {@code TZ}, or to what it is without one. */
  public void setZone(@Nullable String variable) {
    agent.setZone(variable);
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

  /** Returns a JavaScript value ready to convert, at index 0. */
  public Arguments view(Object value) {
    return Arguments.of(js, value);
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

  /** Converts a map as {@link #toJs} does, but to an object that has no prototype. */
  public Object toBareObject(Map<String, ?> properties) {
    return Values.assign(js, JSOrdinary.createWithNullPrototype(js.getContext()), properties);
  }

  /** Returns the promise queue's link to the loop. */
  public Promises promises() {
    return agent.promises();
  }

  JSRealm js() {
    return js;
  }
}
