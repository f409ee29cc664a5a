package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.FrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode.JSConstantStringNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.unary.JSUnaryNode;
import com.oracle.truffle.js.runtime.util.InternalSlotId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The subject of a {@code switch} whose cases are strings. One lookup swaps it for the very string
 * of its case, so that each case compares references where the engine would compare texts.
 */
final class TextSwitch extends JSUnaryNode {
  /** {@code case 'text':} */
  private static final class Case extends Condition {
    @Child private JavaScriptNode subject;
    private final TruffleString text;

    Case(JavaScriptNode subject, TruffleString text) {
      this.subject = subject;
      this.text = text;
    }

    @Override
    public boolean executeBoolean(VirtualFrame frame) {
      return subject.execute(frame) == text;
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new Case(cloneUninitialized(subject, tags), text);
    }
  }

  private final KeyTable cases;
  @Child private KeyTable.Lookup lookup = new KeyTable.Lookup();

  private TextSwitch(JavaScriptNode subject, KeyTable cases) {
    super(subject);
    this.cases = cases;
  }

  /**
   * Returns a node for {@code left === right} if that is the test of such a case, and else null.
   */
  static @Nullable JavaScriptNode caseOf(JavaScriptNode left, JavaScriptNode right) {
    return right instanceof JSConstantStringNode text && subjectSlot(left) != null
        ? new Case(left, (TruffleString) text.getValue())
        : null;
  }

  /** Adds the lookup if the block is a {@code switch}: a store of the subject, then the cases. */
  static void complete(JavaScriptNode[] block) {
    if (block.length == 2 && block[0] instanceof JSWriteFrameSlotNode store) {
      Object slot = subjectSlot(store);
      List<TruffleString> texts = slot == null ? List.of() : textsOfCases(block[1], slot);
      if (!texts.isEmpty()) {
        JavaScriptNode subject = store.getRhs();
        NodeUtil.replaceChild(store, subject, new TextSwitch(subject, new KeyTable(texts)));
      }
    }
  }

  private static List<TruffleString> textsOfCases(JavaScriptNode body, Object slot) {
    List<TruffleString> texts = new ArrayList<>();
    for (Case test : NodeUtil.findAllNodeInstances(body, Case.class)) {
      if (subjectSlot(test.subject) == slot) {
        texts.add(test.text);
      }
    }
    return texts;
  }

  private static @Nullable Object subjectSlot(JavaScriptNode node) {
    return node instanceof FrameSlotNode access
            && access.getIdentifier() instanceof InternalSlotId slot
            && slot.toString().startsWith(":switch:")
        ? slot
        : null;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object subject = operandNode.execute(frame);
    int found = subject instanceof TruffleString text ? lookup.indexOf(cases, text) : -1;
    return found < 0 ? subject : cases.key(found);
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new TextSwitch(cloneUninitialized(operandNode, tags), cases);
  }
}
