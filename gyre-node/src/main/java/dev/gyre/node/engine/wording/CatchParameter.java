package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.ScopeFrameNode;
import java.util.Set;

/** Binds the parameter of a {@code catch}, after rewording the error. */
public final class CatchParameter extends JSWriteFrameSlotNode {
  @Child private JSWriteFrameSlotNode write;

  public CatchParameter(JSWriteFrameSlotNode write) {
    super(write.getSlotIndex(), write.getIdentifier());
    this.write = write;
  }

  @Override
  public void executeWrite(VirtualFrame frame, Object value) {
    Wording.mend(value);
    write.executeWrite(frame, value);
  }

  @Override
  public void executeWithFrame(Frame frame, Object value) {
    write.executeWithFrame(frame, value);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return write.execute(frame);
  }

  @Override
  public JavaScriptNode getRhs() {
    return write.getRhs();
  }

  @Override
  public ScopeFrameNode getLevelFrameNode() {
    return write.getLevelFrameNode();
  }

  @Override
  public boolean isInstrumentable() {
    return false;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new CatchParameter(cloneUninitialized(write, tags));
  }
}
