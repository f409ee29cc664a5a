package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.UserScriptException;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells thrown values apart, and finds the file that a syntax error is in. */
public final class Throws {
  /**
   * A source of the program's that cannot be parsed.
   *
   * @param line 0 if the error does not say, as that of a JSON file may not
   */
  public record Broken(Probe.Script script, int line) {}

  private static final Pattern EXCERPT = Pattern.compile(".*:(\\d{1,9})\n");

  /** That of the unhandled rejection which is being reported. */
  private @Nullable Object reason;

  private @Nullable Object rejectedMark;

  private final ProbedCode code;
  private @Nullable Object refusal;
  private Probe.@Nullable Script refused;

  Throws(ProbedCode code) {
    this.code = code;
  }

  /** Returns the same object for a value and for the exception that carries it. */
  public static Object identityOf(Object thrown) {
    Object value =
        thrown instanceof UserScriptException carrier ? carrier.getErrorObject() : thrown;
    return value instanceof JSErrorObject error ? error.getException() : value;
  }

  /** Hears {@code unhandledRejection(promise, reason)}. */
  void reporting(Object[] call) {
    rejectedMark =
        Arguments.at(call, 0) instanceof JSPromiseObject promise ? PromiseMarks.of(promise) : null;
    reason = Arguments.at(call, 1);
  }

  void reported() {
    rejectedMark = null;
    reason = null;
  }

  /** Returns the mark of the promise whose rejection is being reported. */
  public @Nullable Object rejectedMark() {
    return rejectedMark;
  }

  /** A reason that is no Error is reported in one that Node makes for it. */
  Object reasonOf(Object error) {
    return reason == null ? error : reason;
  }

  /** Hears that a built-in's parser, called with a text and its name, has thrown. */
  void refused(Object[] call, Throwable thrown) {
    String name = Arguments.at(call, 1).toString();
    if (!name.isEmpty() && code.isWatched(name)) {
      refusal = identityOf(thrown);
      refused = new Probe.Script(name, Arguments.at(call, 0).toString());
    }
  }

  /** Returns null unless this {@link #identityOf identity} is that of a syntax error. */
  public @Nullable Broken brokenBy(Object identity) {
    if (!(identity instanceof GraalJSException exception)) {
      return null;
    } else if (identity == refusal && refused != null) {
      Object stack =
          exception.getErrorObject() instanceof JSErrorObject error
              ? Purposes.dataProperty(error, "stack")
              : null;
      Matcher excerpt = EXCERPT.matcher(Strings.isTString(stack) ? String.valueOf(stack) : "");
      return new Broken(refused, excerpt.lookingAt() ? Integer.parseInt(excerpt.group(1)) : 0);
    } else if (exception.getLocation() != null || !exception.hasSourceLocation()) {
      return null;
    }
    SourceSection section = Site.syntaxErrorSection(exception);
    return code.isWatched(section.getSource())
        ? new Broken(code.script(section.getSource()), section.getStartLine())
        : null;
  }
}
