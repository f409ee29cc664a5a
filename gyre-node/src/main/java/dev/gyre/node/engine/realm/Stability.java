package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.object.Shape;
import java.lang.reflect.Field;
import org.graalvm.collections.EconomicMap;

/**
 * Truffle's assumptions, key by key, that the properties of known objects stay where they are. All
 * the shapes that grew from one root share them. Code that cannot rely on one checks the whole
 * shape, and goes back to the interpreter when any property of the object comes or changes.
 */
final class Stability {
  static final Field OF_ROOT =
      PrivateFields.field(
          PrivateFields.classNamed("com.oracle.truffle.api.object.ShapeImpl"),
          "sharedPropertyAssumptions");
  private static final Field BY_KEY =
      PrivateFields.field(OF_ROOT.getType(), "stablePropertyAssumptions");

  private Stability() {}

  /** The root of the shape must have been asked for an assumption before. */
  @SuppressWarnings("unchecked")
  static EconomicMap<Object, Assumption> byKey(Shape shape) {
    return (EconomicMap<Object, Assumption>)
        PrivateFields.get(BY_KEY, PrivateFields.get(OF_ROOT, shape.getRoot()));
  }
}
