package dev.gyre.node.engine.wording;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Malformed regular expressions. */
final class Patterns {
  private static final Pattern LAST_LITERAL =
      Pattern.compile("(/(?:[^/\\\\\\[\\n]|\\\\.|\\[(?:[^\\]\\\\\\n]|\\\\.)*+])++/[a-z]*)\\s*$");
  private static final Pattern REASON =
      Pattern.compile("group|escape|character|uantifier|Unmatched|flag");
  private static final int LONGEST = 2000;

  private Patterns() {}

  /** Returns the words for {@code new RegExp(pattern, flags)}. */
  static String ofConstructor(String reason, String pattern, String flags) {
    return isOfFlags(reason)
        ? "Invalid flags supplied to RegExp constructor '" + flags + "'"
        : invalid("/" + pattern + "/" + flags, reason);
  }

  /** Returns the words for the literal that ends {@code code}, or null if it is not the fault. */
  static @Nullable String ofLiteral(String reason, String code) {
    Matcher literal = LAST_LITERAL.matcher(code.substring(Math.max(0, code.length() - LONGEST)));
    if (!REASON.matcher(reason).find() || !literal.find()) {
      return null;
    }
    return isOfFlags(reason)
        ? "Invalid regular expression flags"
        : invalid(literal.group(1), reason);
  }

  private static boolean isOfFlags(String reason) {
    return reason.contains(" flag") && !reason.contains("odifier");
  }

  private static String invalid(String literal, String reason) {
    return "Invalid regular expression: " + literal + ": " + reason(reason);
  }

  private static String reason(String reason) {
    return switch (reason) {
      case "Quantifier without target", "Quantifier on quantifier" -> "Nothing to repeat";
      case "Quantifier on lookahead assertion", "Quantifier on lookbehind assertion" ->
          "Invalid quantifier";
      case "Ends with an unfinished escape sequence" -> "\\ at end of pattern";
      case "Numbers out of order in {} quantifier" -> "numbers out of order in {} quantifier";
      case "Multiple named capture groups with the same name" -> "Duplicate capture group name";
      case "Invalid character at start of group name",
          "Invalid character in group name",
          "Empty named capture group name",
          "Unterminated group name" ->
          "Invalid capture group name";
      case "Missing capture group for backreference" -> "Invalid named capture referenced";
      case "Incomplete quantifier", "Unmatched ']'", "Unmatched '}'" -> "Lone quantifier brackets";
      default -> reason.contains("Unicode character prop") ? "Invalid property name" : reason;
    };
  }
}
