package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Objects;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.agreement.DHStandardGroups;
import org.jspecify.annotations.Nullable;

/** A Diffie-Hellman key: y is g to the secret power, modulo p. */
record DhKey(BigInteger p, BigInteger g, BigInteger y, @Nullable BigInteger secret)
    implements AsymmetricKey {
  static final String OID = "1.2.840.113549.1.3.1";
  static final int MAX_BITS = 10_000;

  private static final int MIN_BITS = 512;

  /** Keeps a hostile key from costing hours of arithmetic. */
  static BigInteger bounded(BigInteger number) {
    if (number.bitLength() > MAX_BITS) {
      throw Failure.BIGNUM_TOO_LONG.error();
    }
    return number;
  }

  static DhKey read(ASN1Encodable group, BigInteger number, boolean isPrivate) {
    BigInteger p = bounded(Der.number(group, 0));
    BigInteger g = Der.number(group, 1);
    return isPrivate ? of(p, g, number) : new DhKey(p, g, number, null);
  }

  static DhKey of(BigInteger p, BigInteger g, BigInteger secret) {
    checkSize(p.bitLength());
    return new DhKey(p, g, g.modPow(bounded(secret), p), secret);
  }

  static DhKey generate(BigInteger p, BigInteger g, SecureRandom random) {
    checkSize(p.bitLength());
    if (!isElement(g, p)) {
      throw Failure.BAD_GENERATOR.error();
    }
    // A short exponent is safe only with a safe prime.
    int bits = groups().containsValue(p) ? 512 : p.bitLength() - 2;
    return of(p, g, new BigInteger(bits, random).setBit(bits - 1));
  }

  /** Returns a safe prime, for which the usual generators span the large subgroup. */
  static BigInteger newPrime(int bits, int generator, SecureRandom random) {
    checkSize(bits);
    if (generator < 2) {
      throw Failure.BAD_GENERATOR.error();
    }
    BigInteger step = BigInteger.valueOf(generator == 2 ? 24 : generator == 5 ? 60 : 12);
    return new Primes(bits, true, step, step.subtract(BigInteger.ONE)).find(random);
  }

  private static void checkSize(int bits) {
    if (bits < MIN_BITS || bits > MAX_BITS) {
      throw (bits < MIN_BITS ? Failure.MODULUS_TOO_SMALL : Failure.BIGNUM_TOO_LONG).error();
    }
  }

  /** Returns the primes of RFC 2409 and RFC 3526, whose generator is 2. */
  static Map<String, BigInteger> groups() {
    return Map.of(
        "modp1", DHStandardGroups.rfc2409_768.getP(),
        "modp2", DHStandardGroups.rfc2409_1024.getP(),
        "modp5", DHStandardGroups.rfc3526_1536.getP(),
        "modp14", DHStandardGroups.rfc3526_2048.getP(),
        "modp15", DHStandardGroups.rfc3526_3072.getP(),
        "modp16", DHStandardGroups.rfc3526_4096.getP(),
        "modp17", DHStandardGroups.rfc3526_6144.getP(),
        "modp18", DHStandardGroups.rfc3526_8192.getP());
  }

  /** Returns {@code verifyError}: the DH_CHECK bits for what is wrong with a group. */
  static int faults(BigInteger p, BigInteger g) {
    int faults = (isElement(g, p) ? 0 : 8) | (p.bitLength() < MIN_BITS ? 128 : 0);
    if (p.bitLength() > MAX_BITS) {
      return faults | 256;
    } else if (groups().containsValue(p)) {
      return faults;
    }
    return faults | (!Primes.isPrime(p) ? 1 : !Primes.isPrime(p.shiftRight(1)) ? 2 : 0);
  }

  private static boolean isElement(BigInteger number, BigInteger p) {
    return number.bitLength() > 1 && number.compareTo(p.subtract(BigInteger.ONE)) < 0;
  }

  /** Returns the secret that is shared with the owner of a public number. */
  static byte[] share(BigInteger p, BigInteger secret, BigInteger y) {
    checkSize(p.bitLength());
    if (!isElement(y, p)) {
      String message = "Supplied key is too " + (y.bitLength() > 1 ? "large" : "small");
      throw Failure.of(JsError.Type.RANGE_ERROR, "ERR_CRYPTO_INVALID_KEYLEN", message);
    }
    BigInteger shared = y.modPow(bounded(secret), p);
    if (!isElement(shared, p)) {
      throw Failure.FAILED_DURING_DERIVATION.error();
    }
    return Bytes.of(shared, (p.bitLength() + 7) / 8);
  }

  @Override
  public String type() {
    return "dh";
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new DhKey(p, g, y, null);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    return Der.algorithm(OID, Der.numbers(p, g));
  }

  @Override
  public byte[] publicBytes() {
    return Der.encode(new ASN1Integer(y));
  }

  @Override
  public byte[] privateBytes() {
    return Der.encode(new ASN1Integer(secret));
  }

  @Override
  public byte[] agree(AsymmetricKey peer) {
    if (!(peer instanceof DhKey other) || !other.p.equals(p) || !other.g.equals(g)) {
      throw Failure.MISMATCHING_DOMAIN_PARAMETERS.error();
    }
    return share(p, Objects.requireNonNull(secret), other.y);
  }
}
