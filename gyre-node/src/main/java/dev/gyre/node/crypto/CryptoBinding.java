package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hashes, HMAC, derived keys and random bytes. JavaScript checks the arguments. */
@Binding("crypto")
public final class CryptoBinding {
  /** The methods take an algorithm as its index here. */
  @Js final List<String> algorithms = new ArrayList<>();

  private final Host host;

  public CryptoBinding(Host host) {
    this.host = host;
    for (Algorithm algorithm : Algorithm.ALL) {
      algorithms.add(algorithm.label());
    }
  }

  @Js
  int size(int algorithm) {
    return Algorithm.ALL.get(algorithm).size;
  }

  @Js
  MessageDigest hash(int algorithm) {
    return Algorithm.ALL.get(algorithm).digest();
  }

  @Js
  MessageDigest hmac(int algorithm, byte[] key) {
    return Algorithm.ALL.get(algorithm).mac(key);
  }

  @Js
  void update(MessageDigest state, ByteBuffer data) {
    state.update(data);
  }

  /** Only a SHAKE takes a length. */
  @Js
  byte[] finish(MessageDigest state, @Nullable Integer length) {
    return length == null ? state.digest() : BouncyDigest.squeeze(state, length);
  }

  /** Not for an HMAC. */
  @Js
  MessageDigest copy(MessageDigest state) {
    return Algorithm.copy(state);
  }

  @Js
  boolean equal(byte[] a, byte[] b) {
    return MessageDigest.isEqual(a, b);
  }

  @Js
  Job<byte[]> digest(int algorithm, byte[] data, @Nullable Integer length) {
    return host.job(
        "digest",
        () -> {
          MessageDigest state = hash(algorithm);
          state.update(data);
          return finish(state, length);
        });
  }

  @Js
  Job<byte[]> authenticate(int algorithm, byte[] key, byte[] data) {
    return host.job("hmac", () -> hmac(algorithm, key).digest(data));
  }

  @Js
  Job<byte[]> kmac(int strength, byte[] key, byte[] customization, byte[] data, int length) {
    return host.job("kmac", () -> BouncyDigest.kmac(strength, key, customization, data, length));
  }

  @Js
  Job<byte[]> pbkdf2(int algorithm, byte[] secret, byte[] salt, int length, int iterations) {
    Algorithm hash = Algorithm.ALL.get(algorithm);
    return host.job("pbkdf2", () -> Derivation.pbkdf2(hash, secret, salt, length, iterations));
  }

  @Js
  Job<byte[]> hkdf(int algorithm, byte[] secret, byte[] salt, int length, byte[] info) {
    Algorithm hash = Algorithm.ALL.get(algorithm);
    return host.job("hkdf", () -> Derivation.hkdf(hash, secret, salt, length, info));
  }

  @Js
  Job<byte[]> scrypt(byte[] secret, byte[] salt, int length, MemoryHard.Scrypt costs) {
    return host.job("scrypt", () -> costs.derive(secret, salt, length));
  }

  @Js
  Job<byte[]> argon2(byte[] message, byte[] nonce, int length, MemoryHard.Argon2 costs) {
    return host.job("argon2", () -> costs.derive(message, nonce, length));
  }

  /** Draws at once, so that a seeded source gives the same bytes however the pool is scheduled. */
  @Js
  Job<byte[]> random(int size) {
    byte[] bytes = host.entropy().draw(size);
    return host.job("random", () -> bytes);
  }
}
