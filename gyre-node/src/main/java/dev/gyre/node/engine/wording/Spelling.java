package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells an expression as V8's messages do: {@code list.find(...).size}. */
final class Spelling {
  static final String OTHER = "(intermediate value)";
  static final String CALL = "(...)";

  private static final Set<String> OPERATORS =
      Set.of("new", "await", "yield", "function", "class", "super", "typeof", "void");

  private final String code;
  private int at;

  private Spelling(String code) {
    this.code = code;
  }

  /** Returns a node's source text, or nothing if it has none of its own. */
  static String codeOf(Node node) {
    SourceSection section = node.getSourceSection();
    return section == null || !section.isAvailable() ? "" : section.getCharacters().toString();
  }

  /** Returns null unless the code is a name or a literal, followed by members and calls. */
  static @Nullable String of(String code) {
    return new Spelling(code).chain();
  }

  private @Nullable String chain() {
    String head = head();
    if (head == null) {
      return null;
    }
    StringBuilder spelled = new StringBuilder(head);
    for (skipSpace(); at < code.length(); skipSpace()) {
      String link = link();
      if (link == null) {
        return null;
      }
      spelled.append(link);
    }
    return spelled.toString();
  }

  private @Nullable String head() {
    skipSpace();
    if (at == code.length()) {
      return null;
    }
    char first = code.charAt(at);
    if (Character.isJavaIdentifierPart(first)) {
      String word = word();
      return OPERATORS.contains(word) ? null : word;
    }
    String inner = "([{'\"".indexOf(first) < 0 ? null : enclosed();
    if (inner == null) {
      return null;
    }
    return switch (first) {
      case '(' -> grouped(inner);
      case '[' -> inner.matches("[\\w\\s,]*") ? "[" + inner.replaceAll("\\s", "") + "]" : null;
      case '{' -> inner.isBlank() ? "{}" : "{" + OTHER + "}";
      default -> '"' + inner + '"';
    };
  }

  /** Transpilers call an import as {@code (0, module.name)()}. */
  private static @Nullable String grouped(String inner) {
    if (!inner.startsWith("0,")) {
      return of(inner);
    }
    String callee = of(inner.substring(2));
    return callee == null ? null : "(0 , " + callee + ")";
  }

  private @Nullable String link() {
    String dot = code.startsWith("?.", at) ? "?." : code.startsWith(".", at) ? "." : "";
    at += dot.length();
    skipSpace();
    if (code.startsWith("(", at)) {
      return enclosed() == null ? null : CALL;
    }
    if (code.startsWith("[", at)) {
      String inner = enclosed();
      String key = inner == null ? null : of(inner);
      if (key == null) {
        return null;
      }
      return key.endsWith("\"")
          ? (dot.isEmpty() ? "." : dot) + key.substring(1, key.length() - 1)
          : dot + "[" + key + "]";
    }
    if (dot.isEmpty()) {
      return null;
    }
    if (code.startsWith("#", at)) {
      at++;
      return "[#" + word() + "]";
    }
    return dot + word();
  }

  private String word() {
    int start = at;
    while (at < code.length() && Character.isJavaIdentifierPart(code.charAt(at))) {
      at++;
    }
    return code.substring(start, at);
  }

  /** Passes the brackets or quotes that open here, and returns what is between them. */
  private @Nullable String enclosed() {
    int start = at;
    int depth = 0;
    do {
      char next = code.charAt(at++);
      if ("([{".indexOf(next) >= 0) {
        depth++;
      } else if (")]}".indexOf(next) >= 0) {
        depth--;
      } else if ("'\"`".indexOf(next) >= 0) {
        while (at < code.length() && code.charAt(at) != next) {
          at += code.charAt(at) == '\\' ? 2 : 1;
        }
        at++;
      }
      if (depth > 0) {
        skipSpace();
      }
    } while (depth > 0 && at < code.length());
    return depth == 0 && at <= code.length() ? code.substring(start + 1, at - 1) : null;
  }

  private void skipSpace() {
    while (at < code.length()) {
      String end = code.startsWith("//", at) ? "\n" : code.startsWith("/*", at) ? "*/" : null;
      if (end != null) {
        int found = code.indexOf(end, at + 2);
        at = found < 0 ? code.length() : found + end.length();
      } else if (Character.isWhitespace(code.charAt(at))) {
        at++;
      } else {
        return;
      }
    }
  }
}
