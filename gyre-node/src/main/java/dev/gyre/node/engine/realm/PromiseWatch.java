package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/** The engine's one promise hook, which serves both a probe and the program's own watcher. */
public final class PromiseWatch {
  private static final HiddenKey WATCHER = new HiddenKey("PromiseWatcher");

  private PromiseWatch() {}

  /**
   * Has a function called with a change (0 made, 1 resolved, 2 before its job, 3 after), the
   * promise and its parent. Undefined ends that.
   */
  public static void set(Realm realm, Object watcher) {
    JSObjectUtil.putHiddenProperty(realm.js().getPromiseConstructor(), WATCHER, watcher);
    install(realm.js().getContext());
  }

  static void install(JSContext context) {
    context.setPromiseHook(PromiseWatch::hear);
  }

  /** Returns whether the program must see each step that a shortcut would leave out. */
  static boolean isOn(JSContext context) {
    return context.hasPromiseHook() && watcher() != null;
  }

  @TruffleBoundary
  private static @Nullable JSObject watcher() {
    JSDynamicObject holder = JSRealm.getMain(null).getPromiseConstructor();
    return JSObjectUtil.getHiddenProperty(holder, WATCHER) instanceof JSObject set ? set : null;
  }

  private static void hear(int change, JSDynamicObject promise, JSDynamicObject parent) {
    PromiseMarks.hear(change, promise);
    JSObject watcher = watcher();
    if (watcher != null) {
      JSRuntime.call(watcher, Undefined.instance, new Object[] {change, promise, parent});
    }
  }
}
