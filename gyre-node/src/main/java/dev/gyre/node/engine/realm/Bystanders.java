package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.lang.reflect.Field;
import org.graalvm.collections.EconomicMap;
import org.jspecify.annotations.Nullable;

/**
 * Compiled code assumes, key by key, that the properties of known objects stay where they are. When
 * one object gets a new prototype, Truffle drops those assumptions for all that shared its old one.
 * So a module that loads late would send most of a warm program back to the interpreter. This keeps
 * those about other keys out of its reach.
 */
final class Bystanders {
  private static final Field OF_ROOT =
      PrivateFields.field(
          PrivateFields.classNamed("com.oracle.truffle.api.object.ShapeImpl"),
          "sharedPropertyAssumptions");
  private static final Field BY_KEY =
      PrivateFields.field(OF_ROOT.getType(), "stablePropertyAssumptions");

  private final Shape root;
  private final @Nullable Object assumptions;

  private Bystanders(Shape root) {
    this.root = root;
    assumptions = PrivateFields.get(OF_ROOT, root);
  }

  /** No code of the program's may run before {@link #bringBack}. */
  @TruffleBoundary
  static Bystanders of(JSObject object) {
    Shape shape = object.getShape();
    Bystanders others = new Bystanders(shape.getRoot());
    if (others.assumptions != null) {
      @SuppressWarnings("unchecked")
      var byKey = (EconomicMap<Object, Assumption>) PrivateFields.get(BY_KEY, others.assumptions);
      for (var property : shape.getPropertyListInternal(true)) {
        Assumption own = byKey.removeKey(property.getKey());
        if (own != null && own.isValid()) {
          own.invalidate();
        }
      }
      PrivateFields.set(OF_ROOT, others.root, null);
    }
    return others;
  }

  @TruffleBoundary
  void bringBack() {
    if (assumptions != null) {
      PrivateFields.set(OF_ROOT, root, assumptions);
    }
  }
}
