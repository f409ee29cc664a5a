package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.params.DSAParameters;
import org.bouncycastle.crypto.params.DSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.DSAPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSASigner;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** A DSA key: y is g to the secret power, in the subgroup of order q modulo p. */
record DsaKey(BigInteger p, BigInteger q, BigInteger g, BigInteger y, @Nullable BigInteger secret)
    implements AsymmetricKey {
  static final String OID = "1.2.840.10040.4.1";

  static DsaKey read(ASN1Encodable group, BigInteger number, boolean isPrivate) {
    BigInteger p = DhKey.bounded(Der.number(group, 0));
    BigInteger q = DhKey.bounded(Der.number(group, 1));
    BigInteger g = Der.number(group, 2);
    return isPrivate
        ? new DsaKey(p, q, g, g.modPow(DhKey.bounded(number), p), number)
        : new DsaKey(p, q, g, number, null);
  }

  static DsaKey generate(int bits, int divisorBits, SecureRandom random) {
    if (bits < 512 || bits > DhKey.MAX_BITS || !List.of(160, 224, 256).contains(divisorBits)) {
      throw Failure.BAD_FFC_PARAMETERS.error();
    }
    BigInteger q = BigInteger.probablePrime(divisorBits, random);
    BigInteger p = new Primes(bits, false, q.shiftLeft(1), BigInteger.ONE).find(random);
    BigInteger g = BigInteger.ONE;
    for (int base = 2; g.equals(BigInteger.ONE); base++) {
      g = BigInteger.valueOf(base).modPow(p.divide(q), p);
    }
    BigInteger last = q.subtract(BigInteger.ONE);
    return read(
        Der.numbers(p, q, g), BigIntegers.createRandomInRange(BigInteger.ONE, last, random), true);
  }

  @Override
  public String type() {
    return "dsa";
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new DsaKey(p, q, g, y, null);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    return Der.algorithm(OID, Der.numbers(p, q, g));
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
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("modulusLength", p.bitLength());
    details.put("divisorLength", q.bitLength());
    return details;
  }

  @Override
  public byte[] sign(Signing signing, SecureRandom random) {
    return Failure.guard(
        () -> {
          var key = new DSAPrivateKeyParameters(secret, new DSAParameters(p, q, g));
          return signing.sign(new DSASigner(), key, key.getX(), random);
        },
        Failure.BAD_FFC_PARAMETERS::error);
  }

  @Override
  public boolean verify(Signing signing, byte[] signature) {
    try {
      var key = new DSAPublicKeyParameters(y, new DSAParameters(p, q, g));
      return signing.verify(new DSASigner(), key, signature);
    } catch (IllegalArgumentException outsideTheGroup) {
      return false;
    }
  }
}
