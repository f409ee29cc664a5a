package dev.gyre.node.engine.wording;

import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.TokenType;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.data.JsonReader;
import dev.gyre.node.engine.shortcuts.Shortcut;
import org.jspecify.annotations.Nullable;

/** Malformed code, JSON and regular expressions. */
final class SyntaxErrors {
  private static final String ILLEGAL = "Invalid or unexpected token";
  private static final String CUT_SHORT = "Unexpected end of input";

  private SyntaxErrors() {}

  static @Nullable String reword(Fault fault) {
    if (fault.builtin().equals("JSON.parse")) {
      return json(fault);
    }
    if (fault.exception().getCause() instanceof ParserException parser) {
      String phrase = Phrases.reword(fault);
      return phrase != null ? phrase : code(fault.text(), parser);
    }
    if (fault.builtin().matches("RegExp|String.prototype.(match|matchAll|search)")
        && fault.argument(0) instanceof TruffleString pattern) {
      Object flags = fault.argument(1);
      return Patterns.ofConstructor(
          fault.text(), pattern.toString(), flags == Undefined.instance ? "" : Shown.value(flags));
    }
    return Phrases.reword(fault);
  }

  private static @Nullable String json(Fault fault) {
    if (Shortcut.JSON.isOn() && !JSRuntime.isCallable(fault.argument(1))) {
      return null;
    }
    Object source = fault.argument(0);
    // No object but a Buffer is asked for its text a second time.
    if (source instanceof JSObject && !(source instanceof JSTypedArrayObject)) {
      boolean isPlain = fault.text().equals("Unexpected token o in JSON at position 1");
      return isPlain ? JsonReader.faultOf("[object Object]") : null;
    }
    return JsonReader.faultOf(JSRuntime.toString(source).toString());
  }

  private static @Nullable String code(String text, ParserException parser) {
    long token = parser.getToken();
    if (parser.getSource() == null || parser.getPosition() < 0) {
      return null;
    }
    String code = parser.getSource().getContent();
    int at = Math.min(parser.getPosition(), code.length());
    TokenType type = Token.descType(token);
    String word = code.substring(at, Math.min(code.length(), at + Token.descLength(token)));
    if (text.equals("Missing close quote")) {
      return type == TokenType.STRING ? ILLEGAL : CUT_SHORT;
    }
    if (text.equals("Invalid hex digit")) {
      boolean isUnicode = code.startsWith("\\u", code.lastIndexOf('\\', at));
      return "Invalid " + (isUnicode ? "Unicode" : "hexadecimal") + " escape sequence";
    }
    if (text.equals("Invalid left hand side for assignment")) {
      return "Invalid left-hand side "
          + target(code.substring(0, at).stripTrailing(), code.substring(at));
    }
    if (text.startsWith("Private field must")) {
      return text.replace("field", "field '" + word + "'");
    }
    if (!text.startsWith("Expected ") && !text.startsWith("expected Binding")) {
      return Patterns.ofLiteral(text, code.substring(0, at));
    }
    if (text.startsWith("Expected , but") && type != TokenType.EOF) {
      return "missing ) after argument list";
    }
    if (text.equals("Expected ident but found (")
        && code.substring(0, at).stripTrailing().endsWith("function")) {
      return "Function statements require a function name";
    }
    return unexpected(type, word, text.startsWith("Expected an operand"));
  }

  private static String target(String before, String after) {
    if (before.endsWith("++") || before.endsWith("--")) {
      return "expression in prefix operation";
    }
    return after.matches("(?s)[^=;\\n]*(\\+\\+|--).*")
        ? "expression in postfix operation"
        : "in assignment";
  }

  private static String unexpected(TokenType type, String word, boolean isOperand) {
    return switch (type) {
      case EOF -> CUT_SHORT;
      case ERROR, AT -> ILLEGAL;
      case IDENT, PRIVATE_IDENT, ASYNC, OF, GET, SET, FROM, AS ->
          "Unexpected identifier '" + word + "'";
      case DECIMAL, HEXADECIMAL, OCTAL, BINARY_NUMBER, FLOATING, BIGINT -> "Unexpected number";
      case STRING, ESCSTRING -> "Unexpected string";
      case TEMPLATE, TEMPLATE_HEAD -> "Unexpected template string";
      case ENUM, AWAIT -> "Unexpected reserved word";
      case IMPLEMENTS, INTERFACE, PACKAGE, PRIVATE, PROTECTED, PUBLIC, STATIC, LET, YIELD ->
          "Unexpected strict mode reserved word";
      case IMPORT -> isOperand ? "Cannot use import statement outside a module" : token(word);
      case SUPER -> "'super' keyword unexpected here";
      case DIV -> isOperand ? "Invalid regular expression: missing /" : token(word);
      default -> token(word);
    };
  }

  private static String token(String word) {
    return "Unexpected token '" + word + "'";
  }
}
