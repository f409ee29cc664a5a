package dev.gyre.node.engine.realm;

import com.oracle.js.parser.ParserException;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.parser.GraalJSParserHelper;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.List;

/** Compiles a file as the body of a function, as CommonJS needs, keeping its lines and columns. */
final class FunctionCompiler {
  private FunctionCompiler() {}

  static Object compile(JSRealm realm, String body, String name, List<String> parameters) {
    Source source =
        SharedCode.of(realm).source(body, name, JavaScriptLanguage.APPLICATION_MIME_TYPE);
    String opening =
        "(function (" + String.join(", ", parameters) + ") {" + (body.startsWith("#!") ? "//" : "");
    try {
      // Parsing through the environment is what lets realms share the result.
      String token = JavaScriptLanguage.NODE_ENV_PARSE_TOKEN;
      return new Script(realm.getEnv().parsePublic(source, token, opening, "\n})", "false"))
          .run(realm);
    } catch (JSException | IllegalArgumentException misplaced) {
      // The engine counts an error's position from the start of the wrapper, even past the end.
      checkAlone(realm.getContext(), source);
      // The body is sound alone, so it declares one of the parameters again.
      realm.getEnv().parsePublic(source, parameters.toArray(String[]::new));
      throw misplaced;
    }
  }

  static void checkAlone(JSContext context, Source source) {
    String body = source.getCharacters().toString();
    try {
      GraalJSParserHelper.checkFunctionSyntax(
          context, context.getParserOptions(), "", body, false, false, source.getName());
    } catch (ParserException error) {
      int position = Math.max(0, Math.min(error.getPosition(), body.stripTrailing().length()));
      throw JSException.create(
          JSErrorType.SyntaxError,
          error.getRawMessage(),
          error,
          source.createSection(position, 0),
          error.isIncompleteSource());
    }
  }
}
