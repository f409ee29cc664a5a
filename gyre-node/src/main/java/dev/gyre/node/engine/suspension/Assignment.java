package dev.gyre.node.engine.suspension;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.WriteNode;
import com.oracle.truffle.js.nodes.access.WritePropertyNode;
import java.util.Set;

/**
 * An assignment to a global, whose name may turn out to be a script's {@code let}, or a member of a
 * {@code with}. The engine then takes the value from this node, and would fail if it had put a
 * block in its place to save the operands. It cannot put one in a field of this type.
 */
final class Assignment extends JavaScriptNode implements WriteNode {
  @Child private WritePropertyNode write;

  private Assignment(WritePropertyNode write) {
    this.write = write;
  }

  static JavaScriptNode keptWhole(JavaScriptNode access) {
    return access instanceof WritePropertyNode write && Mends.suspends(write)
        ? new Assignment(write)
        : access;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return write.execute(frame);
  }

  @Override
  public void executeWrite(VirtualFrame frame, Object value) {
    write.executeWrite(frame, value);
  }

  @Override
  public JavaScriptNode getRhs() {
    return write.getRhs();
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Assignment(cloneUninitialized(write, tags));
  }
}
