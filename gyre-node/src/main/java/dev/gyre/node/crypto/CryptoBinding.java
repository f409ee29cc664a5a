package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.List;
import javax.crypto.Mac;

/** Hashes, HMAC, derived keys, signatures and random bytes. JavaScript checks the arguments. */
@Binding("crypto")
public final class CryptoBinding {
  private static final List<Algorithm> ALGORITHMS = List.of(Algorithm.values());

  /** The methods take an algorithm as its index here. */
  @Js final List<String> algorithms = ALGORITHMS.stream().map(Algorithm::label).toList();

  private final Host host;

  public CryptoBinding(Host host) {
    this.host = host;
  }

  /** A hash or an HMAC under way. */
  static final class Digest {
    private final Object state;

    private Digest(Object state) {
      this.state = state;
    }
  }

  @Js
  Digest hash(int algorithm) {
    return new Digest(ALGORITHMS.get(algorithm).digest());
  }

  @Js
  Digest hmac(int algorithm, byte[] key) {
    return new Digest(ALGORITHMS.get(algorithm).mac(key));
  }

  @Js
  void update(Digest digest, ByteBuffer data) {
    if (digest.state instanceof Mac mac) {
      mac.update(data);
    } else {
      ((MessageDigest) digest.state).update(data);
    }
  }

  @Js
  byte[] finish(Digest digest) {
    return digest.state instanceof Mac mac
        ? mac.doFinal()
        : ((MessageDigest) digest.state).digest();
  }

  /** Not for an HMAC. */
  @Js
  Digest copy(Digest digest) {
    try {
      return new Digest(((MessageDigest) digest.state).clone());
    } catch (CloneNotSupportedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }

  @Js
  boolean equal(byte[] a, byte[] b) {
    return MessageDigest.isEqual(a, b);
  }

  @Js
  KeyReader.Described readPublicKey(String form, byte[] der) {
    return KeyReader.describe(form, der);
  }

  @Js
  Job<byte[]> digest(int algorithm, byte[] data) {
    return host.job("digest", () -> ALGORITHMS.get(algorithm).digest().digest(data));
  }

  @Js
  Job<byte[]> pbkdf2(int algorithm, byte[] secret, byte[] salt, int length, int iterations) {
    Derivation derivation = new Derivation(ALGORITHMS.get(algorithm), secret, salt, length);
    return host.job("pbkdf2", () -> derivation.pbkdf2(iterations));
  }

  @Js
  Job<byte[]> hkdf(int algorithm, byte[] secret, byte[] salt, int length, byte[] info) {
    Derivation derivation = new Derivation(ALGORITHMS.get(algorithm), secret, salt, length);
    return host.job("hkdf", () -> derivation.hkdf(info));
  }

  @Js
  Job<byte[]> sign(Signing signing, byte[] pkcs8) {
    PrivateKey key = KeyReader.privateKey(pkcs8);
    byte[] seed = host.entropy().draw(32);
    return host.job("sign", () -> signing.sign(key, seed));
  }

  @Js
  Job<Boolean> verify(Signing signing, byte[] spki, byte[] signature) {
    PublicKey key = KeyReader.publicKey(spki);
    return host.job("verify", () -> signing.verify(key, signature));
  }

  /** Draws at once, so that a seeded source gives the same bytes however the pool is scheduled. */
  @Js
  Job<byte[]> random(int size) {
    byte[] bytes = host.entropy().draw(size);
    return host.job("random", () -> bytes);
  }
}
