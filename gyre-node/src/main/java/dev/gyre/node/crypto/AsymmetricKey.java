package dev.gyre.node.crypto;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Map;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

/**
 * A public key, or a private one with its public half. It is immutable, so any thread may use it.
 */
sealed interface AsymmetricKey permits RsaKey, EcKey, DsaKey, DhKey, CurveKey, QuantumKey {
  /** Returns Node's name for the algorithm. */
  String type();

  boolean isPrivate();

  AsymmetricKey toPublic();

  AlgorithmIdentifier algorithm();

  /** Returns what SPKI wraps. */
  byte[] publicBytes();

  /** Returns what PKCS #8 wraps. */
  byte[] privateBytes();

  /** Returns {@code asymmetricKeyDetails}. */
  default Map<String, Object> details() {
    return Map.of();
  }

  /** Returns the binary members of the key's JWK. */
  default Map<String, byte[]> members() {
    return Map.of();
  }

  default byte[] sign(Signing signing, SecureRandom random) {
    throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
  }

  default boolean verify(Signing signing, byte[] signature) {
    throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
  }

  /** Returns the secret that this private key shares with a key of the same type. */
  default byte[] agree(AsymmetricKey peer) {
    throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
  }

  default byte[] spki() {
    return Der.encode(new SubjectPublicKeyInfo(algorithm(), publicBytes()));
  }

  default byte[] pkcs8() {
    return pkcs8(privateBytes());
  }

  default byte[] pkcs8(byte[] content) {
    return Der.encode(Der.sequence(new ASN1Integer(0), algorithm(), new DEROctetString(content)));
  }

  /** Returns whether the public halves are the same. */
  default boolean matches(AsymmetricKey other) {
    return type().equals(other.type())
        && details().equals(other.details())
        && Arrays.equals(publicBytes(), other.publicBytes())
        && (this instanceof RsaKey
            || details().containsKey("namedCurve")
            || algorithm().equals(other.algorithm()));
  }
}
