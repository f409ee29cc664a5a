package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.CopyDataPropertiesNode;
import com.oracle.truffle.js.nodes.access.CreateDataPropertyNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.ObjectLiteralMemberNode;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.nodes.cast.JSToObjectNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code {...source}}. The engine lists, describes and defines each key anew. This learns the keys
 * of the first few shapes that it meets.
 */
final class Spread extends ObjectLiteralMemberNode {
  private static final int MOST_SHAPES = 3;
  private static final int MOST_KEYS = 16;

  /** Copies from the objects of one shape. */
  private static final class Copy extends Node {
    private final Shape shape;
    @Children private final PropertyGetNode[] reads;
    @Children private final CreateDataPropertyNode[] writes;

    Copy(JSObject model, JSContext context) {
      List<Object> keys = model.ownPropertyKeys();
      shape = model.getShape();
      reads = new PropertyGetNode[keys.size()];
      writes = new CreateDataPropertyNode[keys.size()];
      for (int i = 0; i < keys.size(); i++) {
        reads[i] = PropertyGetNode.create(keys.get(i), context);
        writes[i] = CreateDataPropertyNode.create(context, keys.get(i));
      }
    }

    /** A getter could change the source, and so the keys that are left. */
    static boolean suits(Shape shape) {
      if (shape.getDynamicType() != JSOrdinary.INSTANCE || shape.getPropertyCount() > MOST_KEYS) {
        return false;
      }
      for (Property property : shape.getPropertyList()) {
        if (!JSProperty.isEnumerable(property) || JSProperty.isAccessor(property)) {
          return false;
        }
      }
      return true;
    }

    @ExplodeLoop
    void execute(JSObject source, JSObject target) {
      for (int i = 0; i < reads.length; i++) {
        writes[i].executeVoid(target, reads[i].getValue(source));
      }
    }
  }

  @Child private JavaScriptNode readSource;
  @Children private final @Nullable Copy[] copies = new Copy[MOST_SHAPES];
  @Child private @Nullable JSToObjectNode toObject;
  @Child private @Nullable CopyDataPropertiesNode general;

  Spread(JavaScriptNode readSource) {
    super(false, JSAttributes.getDefault());
    this.readSource = readSource;
  }

  @Override
  public void executeVoid(VirtualFrame frame, JSObject target, JSObject home, JSRealm realm) {
    Object source = readSource.execute(frame);
    if (JSRuntime.isNullOrUndefined(source)
        || (source instanceof JSObject object && copyByShape(object, target))) {
      return;
    }
    if (toObject == null || general == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      toObject = insert(JSToObjectNode.create());
      general = insert(CopyDataPropertiesNode.create(getJSContext()));
    }
    general.execute(target, toObject.execute(source));
  }

  @ExplodeLoop
  private boolean copyByShape(JSObject source, JSObject target) {
    for (int i = 0; i < copies.length; i++) {
      Copy copy = copies[i];
      // A site that has needed the general way learns no more, or it would never stay compiled.
      if (copy == null && general == null) {
        CompilerDirectives.transferToInterpreterAndInvalidate();
        copy = Copy.suits(source.getShape()) ? insert(new Copy(source, getJSContext())) : null;
        copies[i] = copy;
      }
      if (copy == null) {
        return false;
      } else if (copy.shape == source.getShape()) {
        copy.execute(source, target);
        return true;
      }
    }
    return false;
  }

  @Override
  protected ObjectLiteralMemberNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Spread(JavaScriptNode.cloneUninitialized(readSource, tags));
  }
}
