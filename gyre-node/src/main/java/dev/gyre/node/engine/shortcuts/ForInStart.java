package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.EnumerateNode;
import com.oracle.truffle.js.nodes.access.GetIteratorDirectNode;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The head of a {@code for...in}, which gives {@link ForInStep} the keys or an iterator. */
final class ForInStart extends GetIteratorUnaryNode {
  private final Layouts layouts;
  @Child private @Nullable EnumerateNode enumerate;
  @Child private @Nullable GetIteratorDirectNode iterate;

  ForInStart(Layouts layouts, JavaScriptNode object) {
    super(object);
    this.layouts = layouts;
  }

  @Override
  public IteratorRecord execute(VirtualFrame frame) {
    Object subject = objectNode.execute(frame);
    if (subject instanceof JSObject object) {
      TruffleString[] keys = layouts.keysToVisit(object);
      if (keys != null) {
        return IteratorRecord.create(new ForInStep.Keys(object, keys), null);
      }
    }
    if (enumerate == null || iterate == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      enumerate = insert(EnumerateNode.create(getJSContext(), false, false));
      iterate = insert(GetIteratorDirectNode.create());
    }
    return iterate.execute(enumerate.execute(subject));
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new ForInStart(layouts, cloneUninitialized(objectNode, tags));
  }
}
