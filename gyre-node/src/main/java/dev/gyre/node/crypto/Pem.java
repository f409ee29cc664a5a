package dev.gyre.node.crypto;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One block of a PEM text. The encryption is the value of its DEK-Info header. */
record Pem(String label, @Nullable String encryption, String base64) {
  private static final String BEGIN = "-----BEGIN ";
  private static final String DASHES = "-----";
  private static final String DEK_INFO = "DEK-Info:";

  static Pem of(String label, @Nullable String encryption, byte[] der) {
    return new Pem(
        label, encryption, Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der));
  }

  /** Returns the whole blocks, and skips any text around them. */
  static List<Pem> read(byte[] text) {
    List<Pem> blocks = new ArrayList<>();
    String label = null;
    String encryption = null;
    StringBuilder body = new StringBuilder();
    for (String raw : new String(text, StandardCharsets.UTF_8).lines().toList()) {
      String line = raw.replace("\uFEFF", "").strip();
      if (line.startsWith(BEGIN) && line.endsWith(DASHES)) {
        label = line.substring(BEGIN.length(), line.length() - DASHES.length());
        encryption = null;
        body.setLength(0);
      } else if (label != null && line.equals("-----END " + label + DASHES)) {
        blocks.add(new Pem(label, encryption, body.toString()));
        label = null;
      } else if (line.startsWith(DEK_INFO)) {
        encryption = line.substring(DEK_INFO.length()).strip();
      } else if (label != null && !line.contains(":")) {
        body.append(line.replace(" ", ""));
      }
    }
    return blocks;
  }

  boolean isCertificate() {
    return List.of("CERTIFICATE", "X509 CERTIFICATE", "TRUSTED CERTIFICATE").contains(label);
  }

  byte[] der() {
    return Base64.getDecoder().decode(base64);
  }

  String text() {
    String headers =
        encryption == null ? "" : "Proc-Type: 4,ENCRYPTED\n" + DEK_INFO + " " + encryption + "\n\n";
    return BEGIN + label + DASHES + "\n" + headers + base64 + "\n-----END " + label + DASHES + "\n";
  }
}
