package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/** Rewords an error of the engine's. */
public final class Wording {
  private static final String OVERFLOW = "Maximum call stack size exceeded";

  private Wording() {}

  /** Leaves alone any other value, and an error that has been reworded already. */
  public static void mend(@Nullable Object value) {
    if (value instanceof JSErrorObject error) {
      mendError(error);
    }
  }

  @TruffleBoundary
  private static void mendError(JSErrorObject error) {
    // An overflow has the right words, and leaves no room on the stack to look for them.
    if (!(error.getException() instanceof JSException exception)
        || exception.getErrorType() == JSErrorType.Error
        || OVERFLOW.equals(exception.getRawMessage())) {
      return;
    }
    Fault fault = new Fault(exception);
    if (!fault.isTheEngines()
        || !JSObject.isExtensible(error)
        || !fault
            .text()
            .equals(String.valueOf(JSRuntime.getDataProperty(error, JSError.MESSAGE)))) {
      return;
    }
    String words = wordsFor(fault);
    if (words != null) {
      JSError.setMessage(error, Strings.fromJavaString(words));
    }
  }

  private static @Nullable String wordsFor(Fault fault) {
    return switch (fault.type()) {
      case TypeError -> TypeErrors.reword(fault);
      case SyntaxError -> SyntaxErrors.reword(fault);
      case ReferenceError -> referenceError(fault);
      case URIError -> "URI malformed";
      case AggregateError -> fault.text().isEmpty() ? "All promises were rejected" : null;
      default -> rangeError(fault);
    };
  }

  private static @Nullable String rangeError(Fault fault) {
    return fault.text().startsWith("index is ") && fault.builtin().matches("\\w+\\d\\w*Array")
        ? "Invalid typed array length: " + Shown.value(fault.argument(0))
        : Phrases.reword(fault);
  }

  /** A missing variable is looked for among the globals. Any other is in its dead zone. */
  private static @Nullable String referenceError(Fault fault) {
    String[] name = fault.match("% is not defined");
    return name != null && fault.isAtVariable()
        ? "Cannot access '" + name[0] + "' before initialization"
        : Phrases.reword(fault);
  }
}
