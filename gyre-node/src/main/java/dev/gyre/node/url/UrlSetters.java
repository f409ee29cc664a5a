package dev.gyre.node.url;

import static dev.gyre.node.url.UrlParser.indexOrEnd;

/** Replaces one part of a URL, unless the new text is not valid there. */
final class UrlSetters {
  private UrlSetters() {}

  /** Takes the name of a property of {@code URL}. */
  static void set(Url url, String part, String value) {
    String text = UrlParser.withoutBreaks(value);
    boolean takesUser = url.host != null && !url.host.isEmpty() && !url.isFile();
    switch (part) {
      case "protocol" -> setScheme(url, text);
      case "username" -> url.username = takesUser ? Percent.USER.encode(value) : url.username;
      case "password" -> url.password = takesUser ? Percent.USER.encode(value) : url.password;
      case "host" -> setHost(url, text, true);
      case "hostname" -> setHost(url, text, false);
      case "port" -> {
        if (value.isEmpty()) {
          url.port = Url.NO_PORT;
        } else if (takesUser) {
          setPort(url, text);
        }
      }
      case "pathname" -> {
        if (!url.isOpaque) {
          UrlParser.setPath(url, url.isSpecial() ? text.replace('\\', '/') : text);
        }
      }
      case "search" -> {
        url.query = null;
        if (!value.isEmpty()) {
          url.setQuery(text.substring(value.startsWith("?") ? 1 : 0));
        }
        url.updateForm();
      }
      case "hash" ->
          url.fragment =
              value.isEmpty()
                  ? null
                  : Percent.FRAGMENT.encode(text.substring(value.startsWith("#") ? 1 : 0));
      default -> throw new IllegalArgumentException("A URL has no " + part);
    }
  }

  private static void setScheme(Url url, String text) {
    String scheme = UrlParser.schemeOf(text + ":");
    if (scheme == null
        || Url.isSpecial(scheme) != url.isSpecial()
        || (scheme.equals("file") && (url.hasCredentials() || url.port != Url.NO_PORT))
        || (url.isFile() && "".equals(url.host))) {
      return;
    }
    url.scheme = scheme;
    url.port = url.port == Url.defaultPort(scheme) ? Url.NO_PORT : url.port;
  }

  private static void setHost(Url url, String text, boolean takesPort) {
    String rest = url.isSpecial() ? text.replace('\\', '/') : text;
    int end =
        Math.min(indexOrEnd(rest, '/'), Math.min(indexOrEnd(rest, '?'), indexOrEnd(rest, '#')));
    String place = rest.substring(0, end);
    int colon = UrlParser.endOfHost(place);
    boolean hasPort = colon < end;
    if (url.isOpaque
        || (hasPort && (colon == 0 || !takesPort))
        || (place.isEmpty() && (url.hasCredentials() || url.port != Url.NO_PORT))) {
      return;
    }
    String host =
        url.isFile()
            ? UrlParser.fileHost(place)
            : Hosts.parse(place.substring(0, colon), url.isSpecial());
    if (host != null) {
      url.host = host;
      setPort(url, hasPort ? place.substring(colon + 1) : "");
    }
  }

  /** Whatever follows the digits is ignored. */
  private static void setPort(Url url, String text) {
    int end = 0;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    if (end > 0) {
      url.setPort(text.substring(0, end));
    }
  }
}
