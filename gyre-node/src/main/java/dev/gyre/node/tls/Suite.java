package dev.gyre.node.tls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cipher suite with AES or ChaCha20. No other is ever used.
 *
 * @param name OpenSSL's name for it
 * @param version the first version of TLS that has it
 * @param words what selects it in a list of OpenSSL's
 */
record Suite(String standardName, String name, String version, List<String> words) {
  private static final Pattern FORM =
      Pattern.compile(
          "TLS_(?:(?:(ECDHE|DHE)_)?(RSA|ECDSA|DSS)_WITH_)?"
              + "(?:AES_(128|256)_(GCM|CBC)|CHACHA20_POLY1305)_(SHA\\d*)");
  private static final String NEWEST = "TLSv1.3";

  static @Nullable Suite of(String standardName) {
    Matcher form = FORM.matcher(standardName);
    if (!form.matches()) {
      return null;
    }
    String exchange = form.group(1);
    String signer = form.group(2);
    String bits = form.group(3);
    String hash = form.group(5);
    if (signer == null) {
      return new Suite(standardName, standardName, NEWEST, List.of(standardName));
    }
    boolean isCbc = "CBC".equals(form.group(4));
    String cipher =
        bits == null ? "CHACHA20-POLY1305" : "AES" + bits + (isCbc ? "-" : "-GCM-") + hash;
    String name = (exchange == null ? "" : exchange + "-" + signer + "-") + cipher;
    boolean isElliptic = "ECDHE".equals(exchange);
    String version = !hash.equals("SHA") ? "TLSv1.2" : isElliptic ? "TLSv1.0" : "SSLv3";
    String words =
        String.join(
            " ",
            "ALL DEFAULT HIGH",
            name,
            version,
            signer.equals("RSA") ? "aRSA" : signer + " a" + signer,
            exchange == null
                ? "RSA kRSA"
                : isElliptic ? "ECDH ECDHE EECDH kECDHE kEECDH" : "DH DHE EDH kDHE kEDH",
            bits == null ? "CHACHA20" : "AES AES" + bits,
            isCbc
                ? "CBC " + (hash.equals("SHA") ? "SHA SHA1" : hash)
                : bits == null ? "" : "AESGCM");
    return new Suite(standardName, name, version, List.of(words.split(" +")));
  }

  boolean isNewest() {
    return version.equals(NEWEST);
  }

  /** Reads a list as OpenSSL does. One that names no suite of TLS 1.3 leaves them all on. */
  static List<Suite> select(List<Suite> all, String list) {
    Set<Suite> chosen = new LinkedHashSet<>();
    Set<Suite> banned = new HashSet<>();
    boolean namesOlder = false;
    boolean namesNewest = false;
    for (String term : list.split("[:, ]+|(?=@)", -1)) {
      String wanted = term.replaceFirst("^[-!+]", "");
      List<String> words = Arrays.asList(wanted.split("\\+"));
      List<Suite> matches = all.stream().filter(suite -> suite.words.containsAll(words)).toList();
      if (term.startsWith("!")) {
        banned.addAll(matches);
      } else if (term.startsWith("-")) {
        matches.forEach(chosen::remove);
      } else if (term.startsWith("+") || term.equals("@STRENGTH")) {
        List<Suite> last = new ArrayList<>(chosen);
        last.removeIf(
            suite ->
                term.startsWith("+") ? !matches.contains(suite) : !suite.words.contains("AES128"));
        last.forEach(chosen::remove);
        chosen.addAll(last);
      } else if (!term.isEmpty() && !term.startsWith("@")) {
        chosen.addAll(matches);
        namesNewest |= term.startsWith("TLS_");
        namesOlder |= !term.startsWith("TLS_");
      }
    }
    chosen.removeAll(banned);
    if (chosen.isEmpty()
        || (namesNewest && chosen.stream().noneMatch(Suite::isNewest))
        || (namesOlder && chosen.stream().allMatch(Suite::isNewest))) {
      throw Reason.NO_CIPHER_MATCH.error();
    } else if (!namesNewest) {
      all.stream()
          .filter(suite -> suite.isNewest() && !banned.contains(suite))
          .forEach(chosen::add);
    }
    return chosen.stream().sorted(Comparator.comparing(suite -> !suite.isNewest())).toList();
  }
}
