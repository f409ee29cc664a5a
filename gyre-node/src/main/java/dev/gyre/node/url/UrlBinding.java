package dev.gyre.node.url;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** URLs and their queries. The getters have the names and the results of {@code URL}'s. */
@Binding("url")
final class UrlBinding {
  @Js
  static @Nullable Url parse(String input, @Nullable String base) {
    Url parent = base == null ? null : UrlParser.parse(base, null);
    return base != null && parent == null ? null : UrlParser.parse(input, parent);
  }

  @Js
  static void set(Url url, String part, String value) {
    UrlSetters.set(url, part, value);
  }

  @Js
  static String href(Url url) {
    return url.href();
  }

  /** Gives the URL a host in a form that a parser would change back, and returns all of it. */
  @Js
  static String hrefAt(Url url, String shownHost) {
    url.host = shownHost;
    return url.href();
  }

  @Js
  static String origin(Url url) {
    return url.origin();
  }

  @Js
  static String protocol(Url url) {
    return url.scheme + ":";
  }

  @Js
  static String username(Url url) {
    return url.username;
  }

  @Js
  static String password(Url url) {
    return url.password;
  }

  @Js
  static String host(Url url) {
    return url.hostAndPort();
  }

  @Js
  static String hostname(Url url) {
    return requireNonNullElse(url.host, "");
  }

  @Js
  static String port(Url url) {
    return url.port == Url.NO_PORT ? "" : Integer.toString(url.port);
  }

  @Js
  static String pathname(Url url) {
    return url.path;
  }

  @Js
  static String search(Url url) {
    return url.query == null || url.query.isEmpty() ? "" : "?" + url.query;
  }

  @Js
  static String hash(Url url) {
    return url.fragment == null || url.fragment.isEmpty() ? "" : "#" + url.fragment;
  }

  /** Returns the host that a text begins with, or nothing. */
  @Js
  static String domainToAscii(String text) {
    Url url = new Url("ws");
    UrlSetters.set(url, "hostname", text);
    return hostname(url);
  }

  /** Returns null for a name that Unicode's rules refuse. */
  @Js
  static @Nullable String nameToAscii(String name) {
    return Hosts.toAscii(name);
  }

  @Js
  static String decode(String text) {
    return Percent.decode(text);
  }

  @Js
  static byte[] decodeBytes(String text) {
    return Percent.decodeBytes(text);
  }

  @Js
  static String encodeFileName(String path) {
    return Percent.FILE_NAME.encode(path);
  }

  /** Takes a query with or without its question mark. */
  @Js
  static @Ts("[name: string, value: string][]") Object parseQuery(String query) {
    List<List<String>> pairs = new ArrayList<>();
    String fields = query.substring(query.startsWith("?") ? 1 : 0).replace('+', ' ');
    for (String field : fields.split("&", -1)) {
      int equals = UrlParser.indexOrEnd(field, '=');
      if (!field.isEmpty()) {
        pairs.add(
            List.of(
                Percent.decode(field.substring(0, equals)),
                Percent.decode(field.substring(Math.min(field.length(), equals + 1)))));
      }
    }
    return pairs;
  }

  @Js
  static String writeQuery(List<List<String>> pairs) {
    StringJoiner query = new StringJoiner("&");
    for (List<String> pair : pairs) {
      query.add(Percent.FORM.encode(pair.get(0)) + "=" + Percent.FORM.encode(pair.get(1)));
    }
    return query.toString().replace(' ', '+');
  }
}
