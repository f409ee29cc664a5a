package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Decides who may use the server. Any page in the user's browser can send it requests. */
final class Gate {
  private final String token = secret();
  private final int port;
  private final List<String> hosts;

  Gate(int port) {
    this.port = port;
    // Browsers leave the default port out.
    String suffix = port == 80 ? "" : ":" + port;
    hosts = List.of("127.0.0.1" + suffix, "localhost" + suffix);
  }

  /** Returns 128 random bits as text. */
  static String secret() {
    byte[] bits = new byte[16];
    new SecureRandom().nextBytes(bits);
    return HexFormat.of().formatHex(bits);
  }

  /** Browsers put a fragment in no request and no Referer, so no log can hold the token. */
  String address() {
    return "http://127.0.0.1:" + port + "/#token=" + token;
  }

  /** Refuses other sites, and other names that were made to resolve to this machine. */
  void checkSender(Headers headers) throws Refusal {
    String host = value(headers, "Host").toLowerCase(Locale.ROOT);
    if (!hosts.contains(host)) {
      throw new Refusal(403, "The Host must be " + String.join(" or ", hosts) + ".");
    }
    if (headers.containsKey("Origin") && !value(headers, "Origin").equals("http://" + host)) {
      throw new Refusal(403, "The Origin must be the playground's own page.");
    }
  }

  void checkToken(Headers headers) throws Refusal {
    byte[] given = value(headers, "Authorization").getBytes(UTF_8);
    if (!MessageDigest.isEqual(("Bearer " + token).getBytes(UTF_8), given)) {
      throw new Refusal(
          401, "The token is missing or out of date. Open the address that gyre serve printed.");
    }
  }

  /** A header that came twice matches nothing. */
  private static String value(Headers headers, String name) {
    return String.join(",", headers.getOrDefault(name, List.of()));
  }
}
