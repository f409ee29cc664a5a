package dev.gyre.node.engine.suspension;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.cast.JSToPropertyKeyNode;
import java.util.Set;

/** The key of a compound assignment. It is converted once, for both the read and the write. */
final class NotedKey extends JavaScriptNode {
  @Child private JavaScriptNode operand;
  @Child private JSToPropertyKeyNode convert = JSToPropertyKeyNode.create();
  @Child private JSWriteFrameSlotNode note;

  NotedKey(JavaScriptNode operand, JSWriteFrameSlotNode note) {
    this.operand = operand;
    this.note = note;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object given = operand.execute(frame);
    Object key = given instanceof Integer ? given : convert.execute(given);
    note.executeWrite(frame, key);
    return key;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new NotedKey(cloneUninitialized(operand, tags), cloneUninitialized(note, tags));
  }
}
