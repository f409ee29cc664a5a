package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.access.JSTargetableWriteNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/** Assignments that an object or a primitive refuses. */
final class Writes {
  private static final String ARRAY = "object '[object Array]'";

  private Writes() {}

  static @Nullable String reword(Fault fault) {
    String[] parts = fault.match("Cannot assign to read only property '%' of %");
    if (parts != null) {
      return readOnly(parts[0], describe(target(fault), parts[1]));
    }
    parts = fault.match("Cannot redefine property: %");
    if (parts != null && parts[0].matches("\\d+") && !fault.builtin().contains(".define")) {
      return readOnly(parts[0], ARRAY);
    }
    parts = fault.match("Cannot add property \"%\" to non-object %");
    if (parts != null) {
      Object primitive = Shown.guess(parts[1], Strings.fromJavaString(parts[1]));
      return "Cannot create property '" + parts[0] + "' on " + quoted(primitive);
    }
    parts = fault.match("Cannot set property % of [object %] which has only a getter");
    if (parts != null && !parts[0].startsWith("#")) {
      String owner = target(fault) instanceof JSObject known ? Shown.className(known) : parts[1];
      return "Cannot set property " + parts[0] + " of #<" + owner + "> which has only a getter";
    }
    return null;
  }

  private static String readOnly(String key, String owner) {
    return "Cannot assign to read only property '" + key + "' of " + owner;
  }

  private static @Nullable Object target(Fault fault) {
    if (fault.builtin().equals("Object.assign")) {
      return fault.argument(0);
    }
    JSTargetableWriteNode write = fault.within(JSTargetableWriteNode.class);
    return write == null ? null : Operands.valueOf(write.getTarget(), fault.frame());
  }

  /** Where the target is not to be had, GraalJS's rendering of it tells its kind. */
  private static String describe(@Nullable Object target, String shown) {
    if (shown.equals("[Module]")) {
      return "object '[object Module]'";
    }
    if (target instanceof TruffleString
        || (target != null && JSRuntime.safeToString(target).toString().equals(shown))) {
      return quoted(target);
    }
    if (shown.matches("(?s)(\\(\\d+\\))?\\[.*]")) {
      return ARRAY;
    }
    if (shown.matches("(?s)\\w*\\{.*}")) {
      return "object '#<Object>'";
    }
    return (shown.contains("=>") || shown.endsWith("}") ? "function '" : "string '") + shown + "'";
  }

  private static String quoted(Object value) {
    return Shown.type(value) + " '" + Shown.value(value) + "'";
  }
}
