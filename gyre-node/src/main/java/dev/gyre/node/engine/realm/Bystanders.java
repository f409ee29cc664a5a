package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/**
 * When one object gets a new prototype, Truffle ends the {@link Stability} of all that shared its
 * old one. So a module that loads late would send most of a warm program back to the interpreter.
 * This keeps the assumptions about other keys out of its reach.
 */
final class Bystanders {
  private final Shape root;
  private final @Nullable Object assumptions;

  private Bystanders(Shape root) {
    this.root = root;
    assumptions = PrivateFields.get(Stability.OF_ROOT, root);
  }

  /** No code of the program's may run before {@link #bringBack}. */
  @TruffleBoundary
  static Bystanders of(JSObject object) {
    Shape shape = object.getShape();
    Bystanders others = new Bystanders(shape.getRoot());
    if (others.assumptions != null) {
      var byKey = Stability.byKey(shape);
      for (var property : shape.getPropertyListInternal(true)) {
        Assumption own = byKey.removeKey(property.getKey());
        if (own != null && own.isValid()) {
          own.invalidate();
        }
      }
      PrivateFields.set(Stability.OF_ROOT, others.root, null);
    }
    return others;
  }

  @TruffleBoundary
  void bringBack() {
    if (assumptions != null) {
      PrivateFields.set(Stability.OF_ROOT, root, assumptions);
    }
  }
}
