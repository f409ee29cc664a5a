package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.GraalJSException;
import dev.gyre.node.engine.wording.Wording;
import org.jspecify.annotations.Nullable;

/**
 * What JavaScript threw.
 *
 * @param value the JavaScript value, which need not be an Error
 * @param site where in the program it came from, if that is known
 */
public record Thrown(Object value, @Nullable Site site) {
  /** Returns null if JavaScript could not have caught {@code throwable}. */
  public static @Nullable Thrown of(Throwable throwable) {
    Throwable thrown =
        throwable instanceof StackOverflowError overflow
            ? Errors.createRangeErrorStackOverflow(overflow, null)
            : throwable;
    if (!(thrown instanceof GraalJSException exception)) {
      return null;
    }
    // The stack is gathered lazily, and would take in the frames of whoever reads it first.
    TruffleStackTrace.fillIn(exception);
    Wording.mend(exception.getErrorObject());
    return new Thrown(exception.getErrorObject(), Site.of(exception));
  }
}
