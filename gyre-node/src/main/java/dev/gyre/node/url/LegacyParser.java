package dev.gyre.node.url;

import dev.gyre.node.engine.realm.JsError;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Takes a URL apart by the loose rules that Node had before the URL Standard. */
final class LegacyParser {
  /** The protocols whose host, if they have one, follows two slashes. */
  static final List<String> SLASHED =
      List.of("http:", "https:", "ftp:", "gopher:", "file:", "ws:", "wss:");

  private static final int LONGEST_NAME = 255;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final String input;
  private String protocol = "";
  private boolean hasSlashes;
  private @Nullable String auth;
  private @Nullable String host;
  private @Nullable String port;
  private @Nullable String hostname;
  private boolean hasBadPort;

  private LegacyParser(String input) {
    this.input = input;
  }

  /** Returns the parts in the order that {@link UrlBinding#parseLegacy} gives. */
  static List<@Nullable Object> parse(String input, boolean slashesDenoteHost) {
    return new LegacyParser(input).parts(slashesDenoteHost);
  }

  private List<@Nullable Object> parts(boolean slashesDenoteHost) {
    String text = trimmed(input);
    int mark = find(text, "?#");
    String front = text.substring(0, mark);
    String rest = front.replace('\\', '/') + text.substring(mark);
    if (slashesDenoteHost || front.contains("@") || !isBarePath(rest)) {
      rest = takeOrigin(rest, slashesDenoteHost);
      rest = protocol.equals("javascript:") ? rest : escaped(rest);
    }
    int hash = find(rest, "#");
    int search = Math.min(find(rest, "?"), hash);
    boolean isRoot =
        search == 0 && hostname != null && !hostname.isEmpty() && SLASHED.contains(protocol);
    return Arrays.asList(
        protocol,
        hasSlashes,
        auth,
        host,
        port,
        hostname,
        isRoot ? "/" : rest.substring(0, search),
        rest.substring(search, hash),
        rest.substring(hash),
        hasBadPort);
  }

  /** Such a path, as in a request's first line, is left as it is. */
  private static boolean isBarePath(String text) {
    return text.startsWith("/")
        && !text.startsWith("///")
        && find(text, c -> c == '#' || isSpace(c)) == text.length();
  }

  /** Reads all that comes before the path, and returns the rest. */
  private String takeOrigin(String text, boolean slashesDenoteHost) {
    int colon = find(text, c -> c > 'z' || !(Character.isLetterOrDigit(c) || isIn(".+-", c)));
    String written = colon > 0 && text.startsWith(":", colon) ? text.substring(0, colon + 1) : "";
    String rest = text.substring(written.length());
    protocol = written.toLowerCase(Locale.ROOT);
    if (protocol.equals("javascript:")) {
      return rest;
    }
    hasSlashes =
        rest.startsWith("//")
            && (!written.isEmpty() || slashesDenoteHost || beginsWithUser(rest.substring(2)));
    if (hasSlashes) {
      return takeAuthority(rest.substring(2));
    }
    return written.isEmpty() || SLASHED.contains(written) ? rest : takeAuthority(rest);
  }

  private static boolean beginsWithUser(String text) {
    int at = find(text, "@/");
    return at > 0
        && at + 1 < text.length()
        && text.charAt(at) == '@'
        && !isIn("@/", text.charAt(at + 1));
  }

  /** Reads the user, host and port from the start of the text, and returns the rest. */
  private String takeAuthority(String text) {
    int end = find(text, "/?#");
    String authority = text.substring(0, end).replace("\t", "").replace("\n", "").replace("\r", "");
    int at = authority.lastIndexOf('@');
    auth = at < 0 ? null : authority.substring(0, at);
    String place = authority.substring(at + 1);
    int stray = find(place, " \"%';<>\\^`{|}");
    String name = takePort(place.substring(0, stray));
    boolean isBracketed = name.startsWith("[") && name.endsWith("]");
    int badPort = isBracketed ? name.length() : find(name, ":");
    hasBadPort = badPort < name.length();
    String ascii = toAscii(name.substring(0, badPort), isBracketed);
    host = port == null ? ascii : ascii + ":" + port;
    hostname = isBracketed && !ascii.isEmpty() ? ascii.substring(1, ascii.length() - 1) : ascii;
    String rest = name.substring(badPort) + place.substring(stray) + text.substring(end);
    return hasBadPort || (isBracketed && !rest.startsWith("/")) ? "/" + rest : rest;
  }

  /** Returns what comes before it. */
  private String takePort(String place) {
    int colon = place.lastIndexOf(':');
    String digits = place.substring(colon + 1);
    if (colon < 0 || find(digits, c -> c < '0' || c > '9') < digits.length()) {
      return place;
    }
    port = digits.isEmpty() ? null : digits;
    return place.substring(0, colon);
  }

  /** Refuses a name that could pass for another once it is in ASCII. */
  private String toAscii(String name, boolean isBracketed) {
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      return "";
    }
    String ascii = isBracketed ? name.toLowerCase(Locale.ROOT) : Hosts.toAscii(name);
    String refused = isBracketed ? "\0#%/<>?@\\^|" : "\0#%/<>?@\\^|:[]";
    if (ascii == null
        || ascii.isEmpty()
        || find(ascii, c -> isSpace(c) || isIn(refused, c)) < ascii.length()) {
      throw new JsError(JsError.Type.TYPE_ERROR, "Invalid URL")
          .with("code", "ERR_INVALID_URL")
          .with("input", input);
    }
    return ascii;
  }

  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (isIn("\t\n\r \"'<>\\^`{|}", next)) {
        HEX.toHexDigits(escaped.append('%'), (byte) next);
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  private static String trimmed(String text) {
    IntPredicate isKept = c -> c > ' ' && c != '\u00a0' && c != '\ufeff';
    int start = find(text, isKept);
    int end = text.length();
    while (end > start && !isKept.test(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** As {@code \s} is in JavaScript. */
  private static boolean isSpace(int c) {
    return (c >= '\t' && c <= '\r') || c == '\ufeff' || Character.isSpaceChar(c);
  }

  private static boolean isIn(String characters, int c) {
    return characters.indexOf(c) >= 0;
  }

  private static int find(String text, String anyOf) {
    int first = text.length();
    for (int i = 0; i < anyOf.length(); i++) {
      int at = text.indexOf(anyOf.charAt(i));
      first = at < 0 ? first : Math.min(first, at);
    }
    return first;
  }

  /** Returns the place of the first character that passes, or else the text's length. */
  private static int find(String text, IntPredicate test) {
    int at = 0;
    while (at < text.length() && !test.test(text.charAt(at))) {
      at++;
    }
    return at;
  }
}
