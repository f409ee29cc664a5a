package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.PromiseHook;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Probe.Listener}'s mark on each promise, and tells it what becomes of them. */
final class PromiseMarks {
  private static final HiddenKey MARKS = new HiddenKey("PromiseMarks");
  private static final HiddenKey MARK = new HiddenKey("ProbeMark");

  private final Probe.Listener listener;

  /** The last promise to be resolved or rejected in the program's current call. */
  private @Nullable JSPromiseObject resolved;

  PromiseMarks(JSRealm realm, Probe.Listener listener) {
    this.listener = listener;
    // An engine has one hook for all its realms, so each realm holds its own listener.
    JSObjectUtil.putHiddenProperty(realm.getPromiseConstructor(), MARKS, this);
    PromiseWatch.install(realm.getContext());
  }

  static void hear(int change, JSDynamicObject promise) {
    if ((change == PromiseHook.TYPE_INIT || change == PromiseHook.TYPE_RESOLVE)
        && JSObjectUtil.getHiddenProperty(JSRealm.getMain(null).getPromiseConstructor(), MARKS)
            instanceof PromiseMarks marks) {
      if (change == PromiseHook.TYPE_INIT) {
        marks.made(promise);
      } else {
        marks.resolving(promise);
      }
    }
  }

  static @Nullable Object of(JSDynamicObject promise) {
    return JSObjectUtil.getHiddenProperty(promise, MARK);
  }

  private void made(JSDynamicObject promise) {
    Object mark = listener.markPromise();
    if (mark != null) {
      JSObjectUtil.putHiddenProperty(promise, MARK, mark);
    }
  }

  private void resolving(JSDynamicObject promise) {
    resolved = promise instanceof JSPromiseObject known ? known : null;
    Object mark = of(promise);
    if (mark != null) {
      listener.resolved(mark);
    }
  }

  void calling() {
    resolved = null;
  }

  /** A call that rejects a promise is to its reason what a throw is. */
  void returned(Probe.Call call, @Nullable Object result) {
    if (resolved != null && JSPromise.isRejected(resolved)) {
      listener.threw(Throws.identityOf(resolved.getPromiseResult()), false);
    }
    resolved = null;
    Object value =
        result instanceof JSObject holder && call.callee().equals("withResolvers")
            ? Purposes.dataProperty(holder, "promise")
            : result;
    Object mark =
        value instanceof JSPromiseObject promise && JSPromise.isPending(promise)
            ? of(promise)
            : null;
    if (mark != null) {
      listener.gotPending(mark);
    }
  }
}
