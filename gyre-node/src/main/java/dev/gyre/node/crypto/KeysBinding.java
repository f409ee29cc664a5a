package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Key pairs: reading, writing, making and using them. A job that needs randomness draws its seed at
 * once, so that a seeded source gives the same result however the pool is scheduled.
 */
@Binding("crypto/keys")
public final class KeysBinding {
  private final Host host;

  public KeysBinding(Host host) {
    this.host = host;
  }

  /** The type says what DER holds. Without one the bytes are PEM. */
  @Js
  AsymmetricKey read(
      byte[] bytes, @Nullable String type, byte @Nullable [] passphrase, boolean wantsPrivate) {
    return type == null
        ? KeyReader.fromPem(bytes, passphrase, wantsPrivate)
        : KeyReader.fromDer(bytes, type, passphrase, wantsPrivate);
  }

  /** Takes n and e, and for a private key d, p, q, dp, dq and qi. */
  @Js
  AsymmetricKey rsa(List<byte[]> members) {
    return KeyReader.guard(() -> RsaKey.of(members));
  }

  @Js
  AsymmetricKey ec(String curveName, byte[] point, byte @Nullable [] secret) {
    Curve curve = Curve.named(curveName);
    return KeyReader.guard(
        () ->
            new EcKey(
                curve,
                curve.point(point),
                secret == null
                    ? null
                    : curve.domain().validatePrivateScalar(Bytes.number(secret))));
  }

  @Js
  AsymmetricKey raw(String type, byte[] bytes, boolean isPrivate) {
    return KeyReader.guard(() -> KeyReader.fromRaw(type, bytes, isPrivate));
  }

  @Js
  byte[] write(AsymmetricKey key, KeyEncoding encoding) {
    return encoding.write(key, this::random);
  }

  @Js
  String type(AsymmetricKey key) {
    return key.type();
  }

  @Js
  boolean isPrivate(AsymmetricKey key) {
    return key.isPrivate();
  }

  @Js
  boolean isConsistent(AsymmetricKey key) {
    return !(key instanceof EcKey ec) || ec.isConsistent();
  }

  @Js
  AsymmetricKey toPublic(AsymmetricKey key) {
    return key.toPublic();
  }

  @Js
  boolean matches(AsymmetricKey key, AsymmetricKey other) {
    return key.matches(other);
  }

  @Js
  Map<String, Object> details(AsymmetricKey key) {
    return key.details();
  }

  @Js
  Map<String, byte[]> members(AsymmetricKey key) {
    return key.members();
  }

  /** The hashes are indexes. */
  record PssLimits(int hash, int maskHash, int saltLength) {}

  @Js
  Job<AsymmetricKey> generateRsa(int bits, long exponent, boolean pss, @Nullable PssLimits given) {
    RsaKey.Limits limits =
        given == null
            ? null
            : new RsaKey.Limits(
                Algorithm.ALL.get(given.hash), Algorithm.ALL.get(given.maskHash), given.saltLength);
    return generating(random -> RsaKey.generate(bits, exponent, pss, limits, random));
  }

  @Js
  Job<AsymmetricKey> generateDsa(int bits, int divisorBits) {
    return generating(random -> DsaKey.generate(bits, divisorBits, random));
  }

  @Js
  Job<AsymmetricKey> generateEc(String curveName, boolean explicit) {
    Curve curve = Curve.named(curveName);
    return generating(random -> EcKey.generate(explicit ? curve.explicit() : curve, random));
  }

  /** Without a prime, it first finds one of so many bits. */
  @Js
  Job<AsymmetricKey> generateDh(byte @Nullable [] prime, int bits, int generator) {
    return generating(
        random ->
            DhKey.generate(
                prime == null ? DhKey.newPrime(bits, generator, random) : Bytes.number(prime),
                BigInteger.valueOf(generator),
                random));
  }

  /** Returns whether {@link #generateRaw} knows a type. */
  @Js
  boolean isRaw(String type) {
    return type.matches("[a-z][a-z0-9-]*")
        && (CurveKey.Kind.find(type) != null || QuantumKey.Kind.find(type) != null);
  }

  @Js
  Job<AsymmetricKey> generateRaw(String type) {
    CurveKey.Kind curve = CurveKey.Kind.find(type);
    return generating(
        random ->
            curve != null
                ? CurveKey.generate(curve, random)
                : QuantumKey.generate(Objects.requireNonNull(QuantumKey.Kind.find(type)), random));
  }

  @Js
  Job<byte[]> sign(AsymmetricKey key, Signing signing) {
    return drawing("sign", random -> key.sign(signing, random));
  }

  @Js
  Job<Boolean> verify(AsymmetricKey key, Signing signing, byte[] signature) {
    return host.job("verify", () -> key.verify(signing, signature));
  }

  @Js
  Job<byte[]> crypt(AsymmetricKey key, RsaEncryption how, byte[] data) {
    return drawing(how.encrypts() ? "encrypt" : "decrypt", random -> how.apply(key, data, random));
  }

  @Js
  Job<byte[]> agree(AsymmetricKey key, AsymmetricKey peer) {
    return host.job("diffieHellman", () -> key.agree(peer));
  }

  @Js
  Job<Encapsulation> encapsulate(AsymmetricKey key) {
    return drawing("encapsulate", random -> Encapsulation.make(key, random));
  }

  @Js
  Job<byte[]> decapsulate(AsymmetricKey key, byte[] ciphertext) {
    return drawing("decapsulate", random -> Encapsulation.open(key, ciphertext, random));
  }

  private Job<AsymmetricKey> generating(Function<SecureRandom, AsymmetricKey> work) {
    return drawing("generateKeyPair", work);
  }

  private <T> Job<T> drawing(String name, Function<SecureRandom, T> work) {
    SecureRandom random = random();
    return host.job(name, () -> work.apply(random));
  }

  private SecureRandom random() {
    return host.entropy().secureRandom();
  }
}
