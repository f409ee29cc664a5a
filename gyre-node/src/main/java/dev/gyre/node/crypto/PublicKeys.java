package dev.gyre.node.crypto;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.cert.CertificateFactory;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads public keys from DER. */
final class PublicKeys {
  private static final List<String> ALGORITHMS =
      List.of("RSA", "EC", "Ed25519", "Ed448", "X25519", "X448", "DSA", "RSASSA-PSS");

  private PublicKeys() {}

  /** Returns Node's name for the algorithm and the key as SPKI, or null if this is no key. */
  static @Nullable List<Object> read(String form, byte[] der) {
    for (String algorithm : ALGORITHMS) {
      try {
        X509EncodedKeySpec spki = new X509EncodedKeySpec(toSpki(form, der));
        byte[] encoded = KeyFactory.getInstance(algorithm).generatePublic(spki).getEncoded();
        return List.of(algorithm.replace("SSA", "").toLowerCase(Locale.ROOT), encoded);
      } catch (GeneralSecurityException anotherAlgorithm) {
        // The JDK can say which algorithm a key is for only by taking or refusing it.
      }
    }
    return null;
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
