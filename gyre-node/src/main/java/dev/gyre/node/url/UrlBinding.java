package dev.gyre.node.url;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** URLs. The getters have the names and the results of {@code URL}'s. */
@Binding("url")
final class UrlBinding {
  @Js final List<String> slashedProtocols = LegacyParser.SLASHED;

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
  static Url replace(Url old, Url url) {
    url.succeed(old);
    return url;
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
    String query = url.currentQuery();
    return query == null || query.isEmpty() ? "" : "?" + query;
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

  @Js
  static @Ts(
      "[protocol: string, slashes: boolean, auth: string | undefined, host: string | undefined,"
          + " port: string | undefined, hostname: string | undefined, pathname: string,"
          + " search: string, hash: string, hasBadPort: boolean]") Object parseLegacy(
      String input, boolean slashesDenoteHost) {
    return LegacyParser.parse(input, slashesDenoteHost);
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
}
