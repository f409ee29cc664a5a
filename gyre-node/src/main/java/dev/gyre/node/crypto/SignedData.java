package dev.gyre.node.crypto;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.jspecify.annotations.Nullable;

/** Checks the signature on a certificate or a request for one. */
final class SignedData {
  private static final String RSA = "1.2.840.113549.1.1.";
  private static final String ECDSA = "1.2.840.10045.4.";
  private static final String NIST = "2.16.840.1.101.3.4.3.";

  private record Scheme(String oid, String name, String keyType, Algorithm hash) {}

  private static final List<Scheme> SCHEMES =
      List.of(
          new Scheme(RSA + 4, "md5WithRSAEncryption", "rsa", Algorithm.MD5),
          new Scheme(RSA + 5, "sha1WithRSAEncryption", "rsa", Algorithm.SHA1),
          new Scheme(RSA + 11, "sha256WithRSAEncryption", "rsa", Algorithm.SHA256),
          new Scheme(RSA + 12, "sha384WithRSAEncryption", "rsa", Algorithm.SHA384),
          new Scheme(RSA + 13, "sha512WithRSAEncryption", "rsa", Algorithm.SHA512),
          new Scheme(RSA + 14, "sha224WithRSAEncryption", "rsa", Algorithm.SHA224),
          new Scheme(ECDSA + "1", "ecdsa-with-SHA1", "ec", Algorithm.SHA1),
          new Scheme(ECDSA + "3.1", "ecdsa-with-SHA224", "ec", Algorithm.SHA224),
          new Scheme(ECDSA + "3.2", "ecdsa-with-SHA256", "ec", Algorithm.SHA256),
          new Scheme(ECDSA + "3.3", "ecdsa-with-SHA384", "ec", Algorithm.SHA384),
          new Scheme(ECDSA + "3.4", "ecdsa-with-SHA512", "ec", Algorithm.SHA512),
          new Scheme("1.2.840.10040.4.3", "dsaWithSHA1", "dsa", Algorithm.SHA1),
          new Scheme(NIST + 1, "dsa_with_SHA224", "dsa", Algorithm.SHA224),
          new Scheme(NIST + 2, "dsa_with_SHA256", "dsa", Algorithm.SHA256));

  private SignedData() {}

  static @Nullable String nameOf(String oid) {
    Scheme scheme = find(oid);
    if (scheme != null || oid.equals(RsaKey.PSS_OID)) {
      return scheme != null ? scheme.name() : "rsassaPss";
    }
    CurveKey.Kind curve = CurveKey.Kind.find(oid);
    QuantumKey.Kind quantum = curve == null ? QuantumKey.Kind.find(oid) : null;
    return curve != null
        ? curve.name()
        : quantum != null ? quantum.type().toUpperCase(Locale.ROOT) : null;
  }

  static boolean verify(
      ASN1Encodable content, AlgorithmIdentifier algorithm, ASN1BitString bits, AsymmetricKey key) {
    try {
      String oid = algorithm.getAlgorithm().getId();
      Scheme scheme = find(oid);
      Integer hash = null;
      if (scheme != null && scheme.keyType().equals(key.type())) {
        hash = Algorithm.ALL.indexOf(scheme.hash());
      } else if (oid.equals(RsaKey.PSS_OID) && key instanceof RsaKey) {
        // The signature's parameters have the form of a key's limits.
        key = RsaKey.read(algorithm, Der.parse(key.publicBytes()), false);
      } else if (!key.algorithm().equals(algorithm) || !key.details().isEmpty()) {
        return false;
      }
      byte[] data = content.toASN1Primitive().getEncoded(ASN1Encoding.DL);
      Signing signing = new Signing(hash, data, false, false, null, null, Bytes.NONE);
      return key.verify(signing, bits.getOctets());
    } catch (IOException | RuntimeException malformed) {
      return false;
    }
  }

  private static @Nullable Scheme find(String oid) {
    return SCHEMES.stream().filter(scheme -> scheme.oid().equals(oid)).findAny().orElse(null);
  }
}
