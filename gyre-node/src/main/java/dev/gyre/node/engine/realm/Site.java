package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place in the program's own source.
 *
 * @param line counted from 1
 * @param column counted from 1
 * @param text the whole line
 */
public record Site(String file, int line, int column, String text) {
  /** Returns where an Error was made, or null for any other value. */
  public static @Nullable Site ofError(Object value) {
    return value instanceof JSErrorObject error ? of(error.getException()) : null;
  }

  /** Returns the innermost place in the stack of an Error whose file passes a test, if any. */
  public static @Nullable Site ofError(Object value, Predicate<String> file) {
    return value instanceof JSErrorObject error ? inStack(error.getException(), file) : null;
  }

  static @Nullable Site of(GraalJSException exception) {
    // Only a syntax error has a place that is not a node of the running program.
    if (exception.getLocation() == null && exception.hasSourceLocation()) {
      SourceSection section = syntaxErrorSection(exception);
      return of(section.getSource(), section.getStartLine(), section.getStartColumn());
    }
    return inStack(exception, file -> true);
  }

  private static @Nullable Site inStack(GraalJSException exception, Predicate<String> file) {
    for (GraalJSException.JSStackTraceElement frame : exception.getJSStackTrace()) {
      if (frame.getFunction() instanceof JSFunctionObject function && !frame.isEval()) {
        SourceSection section =
            ((RootCallTarget) JSFunction.getCallTarget(function)).getRootNode().getSourceSection();
        if (isTheProgramsOwn(section) && file.test(section.getSource().getName())) {
          return of(section.getSource(), frame.getLineNumber(), frame.getColumnNumber());
        }
      }
    }
    return null;
  }

  static SourceSection syntaxErrorSection(GraalJSException exception) {
    try {
      return exception.getSourceLocationInterop();
    } catch (UnsupportedMessageException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static boolean isTheProgramsOwn(@Nullable SourceSection section) {
    return section != null
        && !JSFunction.isBuiltinSourceSection(section)
        && !section.getSource().getName().startsWith("node:");
  }

  private static Site of(Source source, int line, int column) {
    int start = source.getLineStartOffset(line);
    String whole = Originals.of(source.getCharacters().toString());
    String text = whole.substring(start, start + source.getLineLength(line));
    PlacedText placed = PlacedText.of(source);
    return new Site(source.getName(), placed == null ? line : placed.line(line), column, text);
  }
}
