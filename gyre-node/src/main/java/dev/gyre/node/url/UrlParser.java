package dev.gyre.node.url;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a URL from its outer parts inward: the fragment, the query, the scheme and the rest. */
final class UrlParser {
  private UrlParser() {}

  /** Returns null for text that is no URL. */
  static @Nullable Url parse(String input, @Nullable Url base) {
    String text = withoutBreaks(input.trim());
    int hash = indexOrEnd(text, '#');
    int mark = Math.min(hash, indexOrEnd(text, '?'));
    String scheme = schemeOf(text);
    if (scheme == null && (base == null || (base.isOpaque && !text.startsWith("#")))) {
      return null;
    }
    Url url = new Url(scheme == null && base != null ? base.scheme : String.valueOf(scheme));
    boolean isRelative =
        base != null && (scheme == null || (url.isSpecial() && scheme.equals(base.scheme)));
    String rest = text.substring(scheme == null ? 0 : scheme.length() + 1, mark);
    if (!readMiddle(
        url, url.isSpecial() ? rest.replace('\\', '/') : rest, isRelative ? base : null)) {
      return null;
    }
    if (url.isOpaque && url.path.endsWith(" ")) {
      url.path = url.path.substring(0, url.path.length() - 1) + "%20";
    }
    if (mark < hash) {
      url.setQuery(text.substring(mark + 1, hash));
    }
    if (hash < text.length()) {
      url.fragment = Percent.FRAGMENT.encode(text.substring(hash + 1));
    }
    return url;
  }

  static String withoutBreaks(String text) {
    return text.replace("\t", "").replace("\n", "").replace("\r", "");
  }

  static int indexOrEnd(String text, char wanted) {
    int index = text.indexOf(wanted);
    return index < 0 ? text.length() : index;
  }

  /** Returns null unless the text begins with a scheme and a colon. */
  static @Nullable String schemeOf(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ':' && i > 0) {
        return text.substring(0, i).toLowerCase(Locale.ROOT);
      } else if (!isLetter(c) && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
        break;
      }
    }
    return null;
  }

  private static boolean isLetter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  /** Reads what lies between the scheme and the query, and returns whether it is valid. */
  private static boolean readMiddle(Url url, String rest, @Nullable Url base) {
    if (url.isFile() && rest.startsWith("//")) {
      return readFileHost(url, rest.substring(2));
    } else if (rest.startsWith("//") || (base == null && url.isSpecial() && !url.isFile())) {
      int start = url.isSpecial() ? 0 : 2;
      while (url.isSpecial() && rest.startsWith("/", start)) {
        start++;
      }
      return readAuthority(url, rest.substring(start));
    } else if (base != null) {
      follow(url, rest, base);
    } else if (url.isFile() || rest.startsWith("/")) {
      url.host = url.isFile() ? "" : null;
      setPath(url, rest);
    } else {
      url.isOpaque = true;
      url.path = Percent.CONTROLS.encode(rest);
    }
    return true;
  }

  private static void follow(Url url, String rest, Url base) {
    url.copyAuthority(base);
    if (rest.isEmpty()) {
      url.path = base.path;
      url.isOpaque = base.isOpaque;
      url.query = base.query;
      return;
    }
    boolean isRooted = rest.startsWith("/");
    String segments = rest.substring(isRooted ? 1 : 0);
    StringBuilder path = new StringBuilder();
    if (!(url.isFile() && startsWithDrive(segments, 0))) {
      if (!isRooted) {
        dropLast(url, path.append(base.path));
      } else if (url.isFile() && startsWithDrive(base.path, 1)) {
        path.append(base.path, 0, "/c:".length());
      }
    }
    append(url, path, segments);
  }

  private static boolean readFileHost(Url url, String rest) {
    int end = startsWithDrive(rest, 0) ? 0 : indexOrEnd(rest, '/');
    url.host = fileHost(rest.substring(0, end));
    setPath(url, rest.substring(end));
    return url.host != null;
  }

  static @Nullable String fileHost(String text) {
    String host = text.isEmpty() ? "" : Hosts.parse(text, true);
    return "localhost".equals(host) ? "" : host;
  }

  private static boolean readAuthority(Url url, String rest) {
    int end = indexOrEnd(rest, '/');
    int at = rest.lastIndexOf('@', end - 1);
    if (at >= 0) {
      int colon = Math.min(at, indexOrEnd(rest, ':'));
      url.username = Percent.USER.encode(rest.substring(0, colon));
      url.password = Percent.USER.encode(rest.substring(Math.min(at, colon + 1), at));
    }
    String place = rest.substring(at + 1, end);
    int colon = endOfHost(place);
    if (colon == 0 && (at >= 0 || !place.isEmpty())) {
      return false;
    }
    url.host = Hosts.parse(place.substring(0, colon), url.isSpecial());
    setPath(url, rest.substring(end));
    return url.host != null && url.setPort(place.substring(Math.min(place.length(), colon + 1)));
  }

  /** The colons of an IPv6 address are between brackets. */
  static int endOfHost(String place) {
    int colon = place.indexOf(':', place.startsWith("[") ? indexOrEnd(place, ']') : 0);
    return colon < 0 ? place.length() : colon;
  }

  /** Takes a path whose only separator is the slash, with or without the first. */
  static void setPath(Url url, String text) {
    if (text.isEmpty() && !url.isSpecial() && url.host != null) {
      url.path = "";
    } else if (text.startsWith("/")
        && !url.isFile()
        && !text.contains("/.")
        && !text.contains("/%")) {
      url.path = Percent.PATH.encode(text);
    } else {
      append(url, new StringBuilder(), text.substring(text.startsWith("/") ? 1 : 0));
    }
  }

  private static void append(Url url, StringBuilder path, String text) {
    String[] segments = Percent.PATH.encode(text).split("/", -1);
    for (int i = 0; i < segments.length; i++) {
      String segment = segments[i];
      String dots = segment.length() <= "%2e%2e".length() ? Percent.decode(segment) : "";
      if (dots.equals("..")) {
        dropLast(url, path);
      }
      if (dots.equals(".") || dots.equals("..")) {
        path.append(i == segments.length - 1 ? "/" : "");
      } else {
        boolean isDrive = url.isFile() && path.isEmpty() && startsWithDrive(segment, 0);
        path.append('/').append(isDrive ? segment.replace('|', ':') : segment);
      }
    }
    url.path = path.toString();
  }

  /** Nothing is above a drive. */
  private static void dropLast(Url url, StringBuilder path) {
    if (!(url.isFile() && path.length() == "/c:".length() && startsWithDrive(path, 1))) {
      path.setLength(Math.max(0, path.lastIndexOf("/")));
    }
  }

  /** Returns whether the segment at an index is a drive of Windows, such as {@code c:}. */
  private static boolean startsWithDrive(CharSequence text, int index) {
    return text.length() >= index + 2
        && isLetter(text.charAt(index))
        && ":|".indexOf(text.charAt(index + 1)) >= 0
        && (text.length() == index + 2 || text.charAt(index + 2) == '/');
  }
}
