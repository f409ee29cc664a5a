package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.access.FrameSlotNode;
import com.oracle.truffle.js.nodes.access.TemporalDeadZoneCheckNode;
import com.oracle.truffle.js.nodes.module.ReadImportBindingNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An exception, and what it has kept of the place and the call that raised it. */
final class Fault {
  private final JSException exception;
  private final List<TruffleStackTraceElement> calls;

  Fault(JSException exception) {
    this.exception = exception;
    this.calls = Objects.requireNonNullElse(TruffleStackTrace.getStackTrace(exception), List.of());
  }

  JSException exception() {
    return exception;
  }

  JSErrorType type() {
    return exception.getErrorType();
  }

  /** Returns the message in GraalJS's words. */
  String text() {
    return Objects.requireNonNullElse(exception.getRawMessage(), "");
  }

  /** A program makes its errors with a constructor, and keeps no place. */
  boolean isTheEngines() {
    return calls.isEmpty()
        ? exception.hasSourceLocation()
        : !builtin().equals(type().name()) && !builtin().equals("Error.captureStackTrace");
  }

  /** Returns what stands for each {@code %} in {@code form}, or null if the text has another. */
  String @Nullable [] match(String form) {
    String text = text();
    int first = form.indexOf('%');
    if (first < 0) {
      return text.equals(form) ? new String[0] : null;
    }
    if (!text.regionMatches(0, form, 0, first)) {
      return null;
    }
    String[] fixed = form.split("%", -1);
    String[] parts = new String[fixed.length - 1];
    int at = first;
    for (int i = 1; i < fixed.length; i++) {
      int end = i < parts.length ? text.indexOf(fixed[i], at) : text.length() - fixed[i].length();
      if (end < at || !text.startsWith(fixed[i], end)) {
        return null;
      }
      parts[i - 1] = text.substring(at, end);
      at = end + fixed[i].length();
    }
    return parts;
  }

  /** Returns the nearest node of a type, from the one that raised it outwards. */
  <T> @Nullable T within(Class<T> type) {
    return nearest(exception.getLocation(), type);
  }

  /** As {@link #within}, from the call that led to the function that raised it. */
  <T> @Nullable T calledWithin(Class<T> type) {
    return calls.size() < 2 ? null : nearest(calls.get(1).getLocation(), type);
  }

  private static <T> @Nullable T nearest(@Nullable Node from, Class<T> type) {
    for (Node node = from; node != null; node = node.getParent()) {
      if (type.isInstance(node)) {
        return type.cast(node);
      }
    }
    return null;
  }

  boolean isAtVariable() {
    Node node = exception.getLocation();
    return node instanceof FrameSlotNode
        || node instanceof TemporalDeadZoneCheckNode
        || node instanceof ReadImportBindingNode;
  }

  @Nullable RootNode function() {
    return calls.isEmpty() ? null : calls.get(0).getTarget().getRootNode();
  }

  @Nullable Frame frame() {
    return calls.isEmpty() ? null : calls.get(0).getFrame();
  }

  /** Returns a name such as {@code Map.prototype.get}, or nothing if no built-in raised it. */
  String builtin() {
    RootNode function = function();
    return function != null
            && function.getName() != null
            && JSFunction.isBuiltinSourceSection(function.getSourceSection())
        ? function.getName()
        : "";
  }

  Object receiver() {
    Frame frame = frame();
    return frame == null ? Undefined.instance : JSArguments.getThisObject(frame.getArguments());
  }

  /** Returns an argument of the {@link #builtin}. */
  Object argument(int index) {
    Frame frame = frame();
    if (frame == null) {
      return Undefined.instance;
    }
    Object[] call = frame.getArguments();
    int at = receiver() == JSFunction.CONSTRUCT && hasNewTarget(call) ? index + 1 : index;
    return at < JSArguments.getUserArgumentCount(call)
        ? JSArguments.getUserArgument(call, at)
        : Undefined.instance;
  }

  private static boolean hasNewTarget(Object[] call) {
    return JSArguments.getUserArgumentCount(call) > 0
        && JSArguments.getUserArgument(call, 0) == JSArguments.getFunctionObject(call);
  }
}
