package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSObjectFactory;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;

/**
 * Notices that an Error is being made. The next promise job is then the only one that may carry a
 * new error, so no other job has to be looked at.
 */
public final class FreshErrors extends JSObjectFactory {
  /** Implemented by the embedder's data of each realm. */
  public interface Listener {
    void errorMade();
  }

  private final JSObjectFactory plain;

  private FreshErrors(JSContext context, JSObjectFactory plain) {
    super(context, context.isMultiContext());
    this.plain = plain;
  }

  /** Wraps each of a context's factories of errors, unless another realm has. */
  public static synchronized void install(JSContext context, JSObjectFactory[] factories) {
    for (int i = 0; i < factories.length; i++) {
      if (!(factories[i] instanceof FreshErrors)) {
        factories[i] = new FreshErrors(context, factories[i]);
      }
    }
  }

  @Override
  public JSDynamicObject getPrototype(JSRealm realm) {
    return plain.getPrototype(realm);
  }

  @Override
  public Shape getShape(JSRealm realm, JSDynamicObject prototype) {
    if (realm.getEmbedderData() instanceof Listener listener) {
      listener.errorMade();
    }
    return plain.getShape(realm, prototype);
  }
}
