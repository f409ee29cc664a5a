package dev.gyre.node.url;

import org.jspecify.annotations.Nullable;

/** The parts of a URL of the WHATWG's standard, each in its encoded form. */
final class Url {
  static final int NO_PORT = -1;

  String scheme;
  String username = "";
  String password = "";
  @Nullable String host;
  int port = NO_PORT;

  /** Each segment follows a slash, unless the path {@link #isOpaque}. */
  String path = "";

  boolean isOpaque;
  @Nullable String query;
  @Nullable String fragment;
  private @Nullable Form form;

  Url(String scheme) {
    this.scheme = scheme;
  }

  static int defaultPort(String scheme) {
    return switch (scheme) {
      case "http", "ws" -> 80;
      case "https", "wss" -> 443;
      case "ftp" -> 21;
      default -> NO_PORT;
    };
  }

  static boolean isSpecial(String scheme) {
    return defaultPort(scheme) != NO_PORT || scheme.equals("file");
  }

  boolean isSpecial() {
    return isSpecial(scheme);
  }

  boolean isFile() {
    return scheme.equals("file");
  }

  boolean hasCredentials() {
    return !username.isEmpty() || !password.isEmpty();
  }

  void copyAuthority(Url other) {
    username = other.username;
    password = other.password;
    host = other.host;
    port = other.port;
  }

  /** Returns false, and changes nothing, for digits that are no port. */
  boolean setPort(String digits) {
    long number = Hosts.digits(digits, 10);
    boolean isValid = number >= 0 && number <= 0xffff;
    if (isValid) {
      port = digits.isEmpty() || number == defaultPort(scheme) ? NO_PORT : (int) number;
    }
    return isValid;
  }

  void setQuery(String text) {
    query = (isSpecial() ? Percent.SPECIAL_QUERY : Percent.QUERY).encode(text);
  }

  /** Returns its {@code searchParams}. */
  Form form() {
    if (form == null) {
      form = new Form();
      updateForm();
    }
    return form;
  }

  /** Takes over the {@code searchParams} of the URL that this one replaces. */
  void succeed(Url old) {
    form = old.form;
    updateForm();
  }

  /** Call it when the query has been replaced. */
  void updateForm() {
    if (form != null) {
      form.read(query == null ? "" : query);
    }
  }

  /** Returns the query, with the changes that were made through {@link #form}. */
  @Nullable String currentQuery() {
    if (form != null && form.hasChanged) {
      form.hasChanged = false;
      query = form.fields.isEmpty() ? null : form.write();
    }
    return query;
  }

  String hostAndPort() {
    return host == null ? "" : port == NO_PORT ? host : host + ":" + port;
  }

  String origin() {
    if (scheme.equals("blob")) {
      Url inner = UrlParser.parse(path, null);
      return inner != null && inner.scheme.startsWith("http") ? inner.origin() : "null";
    }
    return defaultPort(scheme) == NO_PORT ? "null" : scheme + "://" + hostAndPort();
  }

  String href() {
    StringBuilder href = new StringBuilder(scheme).append(':');
    if (host != null) {
      href.append("//").append(username).append(password.isEmpty() ? "" : ":").append(password);
      href.append(hasCredentials() ? "@" : "").append(hostAndPort());
    } else if (path.startsWith("//")) {
      // The first segment would be read as a host.
      href.append("/.");
    }
    href.append(path);
    if (currentQuery() != null) {
      href.append('?').append(query);
    }
    return (fragment == null ? href : href.append('#').append(fragment)).toString();
  }
}
