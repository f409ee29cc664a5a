package dev.gyre.node.tls;

import dev.gyre.node.engine.realm.JsError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** A failure under OpenSSL's number and words, which programs look for. */
record Reason(int number, String text) {
  static final Reason NOT_TLS = new Reason(267, "wrong version number");
  static final Reason HTTP = new Reason(156, "http request");
  static final Reason PROXY = new Reason(155, "https proxy request");
  static final Reason TOO_LONG = new Reason(198, "packet length too long");
  static final Reason NO_CIPHER_MATCH = new Reason(185, "no cipher match");
  static final Reason SMALL_KEY = new Reason(399, "ee key too small");
  static final Reason UNEXPECTED = new Reason(244, "unexpected message");
  static final Reason NO_VERSION = new Reason(191, "no protocols available");
  static final Reason WRONG_VERSION = new Reason(266, "wrong ssl version");

  private static final Pattern ALERT = Pattern.compile("Received fatal alert: (\\w+)");

  /** The reason for an alert that came is its number and 1000. */
  private static final List<Reason> ALERTS =
      List.of(
          new Reason(1010, "ssl/tls alert unexpected message"),
          new Reason(1020, "ssl/tls alert bad record mac"),
          new Reason(1022, "tlsv1 alert record overflow"),
          new Reason(1040, "ssl/tls alert handshake failure"),
          new Reason(1042, "ssl/tls alert bad certificate"),
          new Reason(1043, "ssl/tls alert unsupported certificate"),
          new Reason(1044, "ssl/tls alert certificate revoked"),
          new Reason(1045, "ssl/tls alert certificate expired"),
          new Reason(1046, "ssl/tls alert certificate unknown"),
          new Reason(1047, "ssl/tls alert illegal parameter"),
          new Reason(1048, "tlsv1 alert unknown ca"),
          new Reason(1049, "tlsv1 alert access denied"),
          new Reason(1050, "tlsv1 alert decode error"),
          new Reason(1051, "tlsv1 alert decrypt error"),
          new Reason(1070, "tlsv1 alert protocol version"),
          new Reason(1071, "tlsv1 alert insufficient security"),
          new Reason(1080, "tlsv1 alert internal error"),
          new Reason(1109, "tlsv13 alert missing extension"),
          new Reason(1112, "tlsv1 unrecognized name"),
          new Reason(1116, "tlsv13 alert certificate required"),
          new Reason(1120, "tlsv1 alert no application protocol"));

  /** The JDK tells its own failures apart only by their words. */
  private static final List<Map.Entry<String, Reason>> OWN =
      List.of(
          Map.entry("no cipher suites in common", new Reason(193, "no shared cipher")),
          Map.entry("authentication scheme", new Reason(118, "no suitable signature algorithm")),
          Map.entry("signature algorithm", new Reason(376, "no shared signature algorithms")),
          Map.entry("common named group", new Reason(101, "no suitable key share")),
          Map.entry("DH .*constraints", new Reason(394, "dh key too small")),
          Map.entry("empty .*cert", new Reason(199, "peer did not return a certificate")),
          Map.entry("application.* protocol", new Reason(235, "no application protocol")),
          Map.entry("no appropriate protocol", NO_VERSION),
          Map.entry("protocol", new Reason(258, "unsupported protocol")),
          Map.entry(
              "tag mismatch|bad.record.mac|padding",
              new Reason(281, "decryption failed or bad record mac")),
          Map.entry("unexpected", UNEXPECTED));

  /** Keeps the JDK's words, which often say more. */
  static JsError errorOf(SSLException cause) {
    String message = String.valueOf(cause.getMessage());
    Matcher alert = ALERT.matcher(message);
    if (alert.find()) {
      String name = alert.group(1).replace('_', ' ');
      return ALERTS.stream()
          .filter(reason -> reason.text.endsWith(name))
          .findFirst()
          .orElse(new Reason(1000, "tlsv1 alert " + name))
          .error();
    }
    return OWN.stream()
        .filter(entry -> Pattern.compile("(?i)" + entry.getKey()).matcher(message).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(new Reason(229, "ssl handshake failure"))
        .error(" (" + message + ")");
  }

  JsError error() {
    return error("");
  }

  private JsError error(String detail) {
    String message = "error:0A%06X:SSL routines::%s%s".formatted(number, text, detail);
    return new JsError(JsError.Type.ERROR, message)
        .with("library", "SSL routines")
        .with("reason", text)
        .with("code", "ERR_SSL_" + text.toUpperCase(Locale.ROOT).replace(' ', '_'));
  }

  static JsError coded(String code, String message) {
    return new JsError(JsError.Type.ERROR, message).with("code", code);
  }
}
