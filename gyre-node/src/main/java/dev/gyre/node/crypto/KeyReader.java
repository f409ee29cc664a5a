package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Reads keys from DER. */
final class KeyReader {
  private static final List<String> ALGORITHMS =
      List.of("RSA", "EC", "Ed25519", "Ed448", "X25519", "X448", "DSA", "RSASSA-PSS");

  private interface Parser<K> {
    K parse(KeyFactory factory) throws GeneralSecurityException;
  }

  private record Parsed<K>(String algorithm, K key) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Described(String algorithm, byte[] spki) {}

  private KeyReader() {}

  /** Returns Node's name for the algorithm, and the key as SPKI. */
  static Described describe(String form, byte[] der) {
    Parsed<PublicKey> parsed =
        parse(factory -> factory.generatePublic(new X509EncodedKeySpec(toSpki(form, der))));
    String name = parsed.algorithm().replace("SSA", "").toLowerCase(Locale.ROOT);
    return new Described(name, parsed.key().getEncoded());
  }

  static PublicKey publicKey(byte[] spki) {
    return parse(factory -> factory.generatePublic(new X509EncodedKeySpec(spki))).key();
  }

  static PrivateKey privateKey(byte[] pkcs8) {
    return parse(factory -> factory.generatePrivate(new PKCS8EncodedKeySpec(pkcs8))).key();
  }

  private static <K> Parsed<K> parse(Parser<K> parser) {
    for (String algorithm : ALGORITHMS) {
      try {
        return new Parsed<>(algorithm, parser.parse(KeyFactory.getInstance(algorithm)));
      } catch (GeneralSecurityException anotherAlgorithm) {
        // The JDK can say which algorithm a key is for only by taking or refusing it.
      }
    }
    throw new JsError(JsError.Type.ERROR, "error:1E08010C:DECODER routines::unsupported")
        .with("code", "ERR_OSSL_UNSUPPORTED");
  }

  private static byte[] toSpki(String form, byte[] der) throws GeneralSecurityException {
    return switch (form) {
      case "certificate" ->
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(der))
              .getPublicKey()
              .getEncoded();
      case "pkcs1" -> {
        byte[] rsa = HexFormat.of().parseHex("300d06092a864886f70d0101010500");
        yield element(0x30, rsa, element(0x03, new byte[1], der));
      }
      default -> der;
    };
  }

  private static byte[] element(int tag, byte[] first, byte[] second) {
    int length = first.length + second.length;
    ByteBuffer element = ByteBuffer.allocate(length + (length < 128 ? 2 : length < 256 ? 3 : 4));
    element.put((byte) tag);
    if (length >= 256) {
      element.put((byte) 0x82).put((byte) (length >> 8));
    } else if (length >= 128) {
      element.put((byte) 0x81);
    }
    return element.put((byte) length).put(first).put(second).array();
  }
}
