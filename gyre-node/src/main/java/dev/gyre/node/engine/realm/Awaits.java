package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Finds the top-level await at which a module has stopped. */
final class Awaits {
  private Awaits() {}

  static @Nullable SourceSection pendingIn(JSModuleRecord module) {
    Frame frame = module.getEnvironment();
    for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
      // The engine keeps here what it needs to resume the body, which starts with its code.
      if (frame.isObject(slot)
          && frame.getObject(slot) instanceof Object[] resumption
          && resumption.length > 0
          && resumption[0] instanceof RootCallTarget body) {
        return pendingIn(body, frame);
      }
    }
    return null;
  }

  private static @Nullable SourceSection pendingIn(RootCallTarget body, Frame frame) {
    for (var await : NodeUtil.findAllNodeInstances(body.getRootNode(), AbstractAwaitNode.class)) {
      if (frame.getValue(stateSlotOf(await)) instanceof Integer state && state != 0) {
        return await.getEncapsulatingSourceSection();
      }
    }
    return null;
  }

  private static int stateSlotOf(AbstractAwaitNode await) {
    try {
      Field slot = AbstractAwaitNode.class.getDeclaredField("stateSlot");
      slot.setAccessible(true);
      return slot.getInt(await);
    } catch (ReflectiveOperationException moved) {
      throw new LinkageError("GraalJS keeps the state of an await elsewhere.", moved);
    }
  }
}
