package dev.gyre.node.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;

/** Certificates and lists of revoked ones, in text that may hold other things too. */
final class Pem {
  private static final Pattern CERTIFICATE = block("(?:TRUSTED |X509 )?CERTIFICATE");
  private static final Pattern CRL = block("X509 CRL");

  private Pem() {}

  private static Pattern block(String label) {
    return Pattern.compile("-----BEGIN (" + label + ")-----([^-]*)-----END \\1-----");
  }

  /** Adds each to {@code into}, until one is malformed. Returns whether none was. */
  static boolean readCertificates(byte[] text, List<X509Certificate> into) {
    try {
      for (ByteArrayInputStream der : blocks(CERTIFICATE, text)) {
        X509Certificate certificate = (X509Certificate) factory().generateCertificate(der);
        if (!isMarkedAsRejected(der.readAllBytes())) {
          into.add(certificate);
        }
      }
      return true;
    } catch (GeneralSecurityException | IllegalArgumentException malformed) {
      return false;
    }
  }

  /**
   * After a TRUSTED CERTIFICATE come the uses that it is trusted for, and under tag 0 those not.
   */
  private static boolean isMarkedAsRejected(byte[] trust) {
    if (trust.length > 0) {
      for (Object part : ASN1Sequence.getInstance(trust)) {
        if (part instanceof ASN1TaggedObject tagged && tagged.getTagNo() == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns none if any is malformed. */
  static List<X509CRL> readCrls(byte[] text) {
    try {
      List<X509CRL> lists = new ArrayList<>();
      for (ByteArrayInputStream der : blocks(CRL, text)) {
        lists.add((X509CRL) factory().generateCRL(der));
      }
      return lists;
    } catch (GeneralSecurityException | IllegalArgumentException malformed) {
      return List.of();
    }
  }

  static String write(X509Certificate certificate) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der(certificate));
    return "-----BEGIN CERTIFICATE-----\n" + body + "\n-----END CERTIFICATE-----";
  }

  static byte[] der(X509Certificate certificate) {
    try {
      return certificate.getEncoded();
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException("A certificate that was read has no encoding.", impossible);
    }
  }

  private static List<ByteArrayInputStream> blocks(Pattern kind, byte[] text) {
    List<ByteArrayInputStream> blocks = new ArrayList<>();
    for (Matcher found = kind.matcher(new String(text, ISO_8859_1)); found.find(); ) {
      blocks.add(new ByteArrayInputStream(Base64.getMimeDecoder().decode(found.group(2))));
    }
    return blocks;
  }

  private static CertificateFactory factory() throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509");
  }
}
