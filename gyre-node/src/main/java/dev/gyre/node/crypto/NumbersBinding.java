package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.bouncycastle.math.ec.ECPoint;
import org.jspecify.annotations.Nullable;

/** Primes, and the arithmetic of the DiffieHellman and ECDH classes. Numbers are big-endian. */
@Binding("crypto/numbers")
public final class NumbersBinding {
  /** What OpenSSL's numbers hold. */
  private static final int MAX_BYTES = (1 << 26) - 8;

  private final Host host;

  public NumbersBinding(Host host) {
    this.host = host;
  }

  @Js
  Job<byte[]> generatePrime(
      int bits, boolean safe, @Nullable BigInteger add, @Nullable BigInteger rem) {
    if (bits / 8 > MAX_BYTES) {
      throw Failure.BIGNUM_TOO_LONG.error();
    }
    SecureRandom random = host.entropy().secureRandom();
    return host.job("generatePrime", () -> Bytes.of(new Primes(bits, safe, add, rem).find(random)));
  }

  @Js
  Job<Boolean> checkPrime(ByteBuffer candidate) {
    if (candidate.remaining() > MAX_BYTES) {
      throw Failure.BIGNUM_TOO_LONG.error();
    }
    BigInteger number = Bytes.number(Bytes.of(candidate));
    return host.job("checkPrime", () -> Primes.isPrime(number));
  }

  @Js
  byte[] groupPrime(String name) {
    BigInteger prime = DhKey.groups().get(name.toLowerCase(Locale.ROOT));
    if (prime == null) {
      throw Failure.of(JsError.Type.ERROR, "ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group");
    }
    return Bytes.of(prime);
  }

  @Js
  byte[] newGroupPrime(int bits, int generator) {
    return Bytes.of(DhKey.newPrime(bits, generator, host.entropy().secureRandom()));
  }

  /** Returns {@code verifyError}. It throws for a generator that is not even a candidate. */
  @Js
  int checkGroup(byte[] prime, byte[] generator) {
    if (Bytes.number(generator).bitLength() < 2) {
      throw Failure.BAD_GENERATOR.error();
    }
    return DhKey.faults(Bytes.number(prime), Bytes.number(generator));
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Pair(byte[] privateKey, byte[] publicKey) {}

  /** Without a private key, it makes one. */
  @Js
  Pair dhPair(byte[] prime, byte[] generator, byte @Nullable [] secret) {
    BigInteger p = Bytes.number(prime);
    BigInteger g = Bytes.number(generator);
    DhKey key =
        secret == null
            ? DhKey.generate(p, g, host.entropy().secureRandom())
            : DhKey.of(p, g, Bytes.number(secret));
    return new Pair(
        Bytes.of(Objects.requireNonNull(key.secret())), Bytes.of(key.y(), (p.bitLength() + 7) / 8));
  }

  @Js
  byte[] dhSecret(byte[] prime, byte[] secret, byte[] peer) {
    return DhKey.share(Bytes.number(prime), Bytes.number(secret), Bytes.number(peer));
  }

  @Js
  List<String> curves() {
    return Curve.names();
  }

  /** Throws for a curve that is unknown, and returns OpenSSL's name for any other. */
  @Js
  String curve(String name) {
    return Objects.requireNonNull(Curve.named(name).name());
  }

  /** Without a private key, it makes one. */
  @Js
  Pair ecPair(String name, byte @Nullable [] secret) {
    Curve curve = Curve.named(name);
    String invalid = "Private key is not valid for specified curve.";
    EcKey key =
        secret == null
            ? EcKey.generate(curve, host.entropy().secureRandom())
            : Failure.guard(
                () -> EcKey.of(curve, Bytes.number(secret)),
                () -> Failure.of(JsError.Type.RANGE_ERROR, "ERR_CRYPTO_INVALID_KEYTYPE", invalid));
    return new Pair(Bytes.of(Objects.requireNonNull(key.secret())), key.publicBytes());
  }

  @Js
  byte[] ecSecret(String name, byte[] secret, byte[] peer) {
    Curve curve = Curve.named(name);
    String invalid = "Public key is not valid for specified curve";
    ECPoint point =
        Failure.guard(
            () -> curve.point(peer),
            () -> Failure.of(JsError.Type.ERROR, "ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", invalid));
    // Agreement reads only the secret of the one key and the point of the other.
    EcKey both = new EcKey(curve, point, Bytes.number(secret));
    return both.agree(both);
  }

  /** The format is compressed, uncompressed or hybrid. */
  @Js
  byte[] convertPoint(String name, byte[] encoded, String format) {
    Curve curve = Curve.named(name);
    ECPoint point =
        Failure.guard(
            () -> curve.point(encoded),
            () -> Failure.operation("Failed to convert Buffer to EC_POINT"));
    byte[] converted = point.getEncoded(format.equals("compressed"));
    if (format.equals("hybrid")) {
      converted[0] |= point.getEncoded(true)[0];
    }
    return converted;
  }
}
