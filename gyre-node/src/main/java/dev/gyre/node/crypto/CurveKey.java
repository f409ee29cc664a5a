package dev.gyre.node.crypto;

import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.math.ec.rfc7748.X25519;
import org.bouncycastle.math.ec.rfc7748.X448;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.math.ec.rfc8032.Ed448;
import org.jspecify.annotations.Nullable;

/** A key of RFC 8410, on Curve25519 or Curve448. */
@SuppressWarnings("ArrayRecordComponent")
record CurveKey(Kind kind, byte[] publicBytes, byte @Nullable [] secret) implements AsymmetricKey {
  enum Kind {
    X25519(110, 32),
    X448(111, 56),
    ED25519(112, 32),
    ED448(113, 57);

    final String oid;
    final int size;

    Kind(int arc, int size) {
      oid = "1.3.101." + arc;
      this.size = size;
    }

    /** Finds one by its OID or by Node's name. */
    static @Nullable Kind find(String id) {
      return Stream.of(values())
          .filter(kind -> kind.oid.equals(id) || kind.name().equalsIgnoreCase(id))
          .findAny()
          .orElse(null);
    }
  }

  static CurveKey of(Kind kind, byte[] bytes, boolean isPrivate) {
    if (bytes.length != kind.size) {
      throw new IllegalArgumentException("Wrong length for " + kind);
    } else if (!isPrivate) {
      return new CurveKey(kind, bytes, null);
    }
    byte[] point = new byte[kind.size];
    switch (kind) {
      case X25519 -> X25519.generatePublicKey(bytes, 0, point, 0);
      case X448 -> X448.generatePublicKey(bytes, 0, point, 0);
      case ED25519 -> Ed25519.generatePublicKey(bytes, 0, point, 0);
      case ED448 -> Ed448.generatePublicKey(bytes, 0, point, 0);
    }
    return new CurveKey(kind, point, bytes);
  }

  static CurveKey generate(Kind kind, SecureRandom random) {
    byte[] secret = new byte[kind.size];
    switch (kind) {
      case X25519 -> X25519.generatePrivateKey(random, secret);
      case X448 -> X448.generatePrivateKey(random, secret);
      case ED25519, ED448 -> random.nextBytes(secret);
    }
    return of(kind, secret, true);
  }

  @Override
  public String type() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new CurveKey(kind, publicBytes, null);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    return Der.algorithm(kind.oid, null);
  }

  @Override
  public byte[] privateBytes() {
    return Der.encode(new DEROctetString(secret));
  }

  @Override
  public Map<String, byte[]> members() {
    Map<String, byte[]> members = new LinkedHashMap<>();
    if (secret != null) {
      members.put("d", secret.clone());
    }
    members.put("x", publicBytes.clone());
    return members;
  }

  @Override
  public byte[] sign(Signing signing, SecureRandom random) {
    byte[] data = messageOf(signing);
    byte[] signature = new byte[2 * kind.size];
    if (kind == Kind.ED25519) {
      Ed25519.sign(secret, 0, publicBytes, 0, data, 0, data.length, signature, 0);
    } else {
      Ed448.sign(secret, 0, publicBytes, 0, signing.context(), data, 0, data.length, signature, 0);
    }
    return signature;
  }

  @Override
  public boolean verify(Signing signing, byte[] signature) {
    byte[] data = messageOf(signing);
    return signature.length == 2 * kind.size
        && (kind == Kind.ED25519
            ? Ed25519.verify(signature, 0, publicBytes, 0, data, 0, data.length)
            : Ed448.verify(signature, 0, publicBytes, 0, signing.context(), data, 0, data.length));
  }

  private byte[] messageOf(Signing signing) {
    if (kind == Kind.X25519 || kind == Kind.X448) {
      throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
    } else if (kind == Kind.ED25519 && signing.context().length > 0) {
      throw Signing.contextUnsupported();
    }
    return signing.message();
  }

  @Override
  public byte[] agree(AsymmetricKey peer) {
    byte[] shared = new byte[kind.size];
    boolean contributed =
        switch (kind) {
          case X25519 -> X25519.calculateAgreement(secret, 0, peer.publicBytes(), 0, shared, 0);
          case X448 -> X448.calculateAgreement(secret, 0, peer.publicBytes(), 0, shared, 0);
          default -> throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
        };
    if (!contributed) {
      throw Failure.FAILED_DURING_DERIVATION.error();
    }
    return shared;
  }
}
