package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.pkcs.RSASSAPSSparams;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.engines.RSABlindedEngine;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.jspecify.annotations.Nullable;

/** An RSA key. One for PSS alone may be limited to certain hashes and a shortest salt. */
record RsaKey(
    BigInteger modulus,
    BigInteger exponent,
    @Nullable RSAPrivateKey secret,
    boolean pss,
    @Nullable Limits limits)
    implements AsymmetricKey {
  static final String OID = "1.2.840.113549.1.1.1";
  static final String PSS_OID = "1.2.840.113549.1.1.10";
  static final AlgorithmIdentifier PLAIN = Der.algorithm(OID, DERNull.INSTANCE);

  private static final String MGF1 = "1.2.840.113549.1.1.8";
  private static final int MAX_BITS = 16384;

  record Limits(Algorithm hash, Algorithm maskHash, int saltLength) {}

  /** Reads either half in PKCS #1. */
  static RsaKey read(AlgorithmIdentifier algorithm, ASN1Encodable key, boolean isPrivate) {
    boolean pss = algorithm.getAlgorithm().getId().equals(PSS_OID);
    Limits limits = null;
    if (pss && algorithm.getParameters() instanceof ASN1Sequence sequence) {
      RSASSAPSSparams given = RSASSAPSSparams.getInstance(sequence);
      ASN1Encodable mask = given.getMaskGenAlgorithm().getParameters();
      limits =
          new Limits(
              Algorithm.withOid(given.getHashAlgorithm().getAlgorithm().getId()),
              Algorithm.withOid(AlgorithmIdentifier.getInstance(mask).getAlgorithm().getId()),
              given.getSaltLength().intValueExact());
    }
    if (isPrivate) {
      RSAPrivateKey secret = RSAPrivateKey.getInstance(key);
      return new RsaKey(secret.getModulus(), secret.getPublicExponent(), secret, pss, limits);
    }
    RSAPublicKey half = RSAPublicKey.getInstance(key);
    return new RsaKey(half.getModulus(), half.getPublicExponent(), null, pss, limits);
  }

  /** Takes n and e, and for a private key d, p, q, dp, dq and qi. */
  static RsaKey of(List<byte[]> members) {
    Stream<BigInteger> version = Stream.of(BigInteger.ZERO).limit(members.size() > 2 ? 1 : 0);
    BigInteger[] numbers =
        Stream.concat(version, members.stream().map(Bytes::number)).toArray(BigInteger[]::new);
    return read(PLAIN, Der.numbers(numbers), members.size() > 2);
  }

  static RsaKey generate(
      int bits, long exponent, boolean pss, @Nullable Limits limits, SecureRandom random) {
    if (bits < 512 || bits > MAX_BITS) {
      throw (bits < 512 ? Failure.KEY_SIZE_TOO_SMALL : Failure.MODULUS_TOO_LARGE).error();
    } else if (exponent < 3 || exponent % 2 == 0) {
      throw Failure.PUB_EXPONENT_OUT_OF_RANGE.error();
    }
    return Failure.never(
        () -> {
          KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
          BigInteger e = BigInteger.valueOf(exponent);
          generator.initialize(new RSAKeyGenParameterSpec(bits, e), random);
          byte[] pkcs8 = generator.generateKeyPair().getPrivate().getEncoded();
          RSAPrivateKey secret =
              RSAPrivateKey.getInstance(PrivateKeyInfo.getInstance(pkcs8).parsePrivateKey());
          return new RsaKey(secret.getModulus(), e, secret, pss, limits);
        });
  }

  @Override
  public String type() {
    return pss ? "rsa-pss" : "rsa";
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new RsaKey(modulus, exponent, null, pss, limits);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    if (limits == null) {
      return pss ? Der.algorithm(PSS_OID, null) : PLAIN;
    }
    return Der.algorithm(
        PSS_OID,
        new RSASSAPSSparams(
            identify(limits.hash()),
            Der.algorithm(MGF1, identify(limits.maskHash())),
            new ASN1Integer(limits.saltLength()),
            RSASSAPSSparams.DEFAULT_TRAILER_FIELD));
  }

  static AlgorithmIdentifier identify(Algorithm hash) {
    if (hash.oid == null) {
      throw Failure.DIGEST_NOT_ALLOWED.error();
    }
    return Der.algorithm(hash.oid, DERNull.INSTANCE);
  }

  @Override
  public byte[] publicBytes() {
    return Der.encode(Der.numbers(modulus, exponent));
  }

  @Override
  public byte[] privateBytes() {
    return Der.encode(Objects.requireNonNull(secret));
  }

  @Override
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("modulusLength", modulus.bitLength());
    details.put("publicExponent", exponent);
    if (limits != null) {
      details.put("hashAlgorithm", limits.hash().label());
      details.put("mgf1HashAlgorithm", limits.maskHash().label());
      details.put("saltLength", limits.saltLength());
    }
    return details;
  }

  @Override
  public Map<String, byte[]> members() {
    Map<String, byte[]> members = new LinkedHashMap<>();
    ASN1Encodable numbers =
        secret == null ? Der.numbers(BigInteger.ZERO, modulus, exponent) : secret.toASN1Primitive();
    List<String> names = List.of("n", "e", "d", "p", "q", "dp", "dq", "qi");
    for (int i = 0; i < (secret == null ? 2 : names.size()); i++) {
      members.put(names.get(i), Bytes.of(Der.number(numbers, i + 1)));
    }
    return members;
  }

  @Override
  public byte[] sign(Signing signing, SecureRandom random) {
    return new RsaSignature(this, signing).make(random);
  }

  @Override
  public boolean verify(Signing signing, byte[] signature) {
    return new RsaSignature(this, signing).check(signature);
  }

  /** Returns the length of a signature or a ciphertext. */
  int size() {
    return (modulus.bitLength() + 7) / 8;
  }

  CipherParameters publicParameters() {
    if (modulus.bitLength() > MAX_BITS) {
      throw Failure.MODULUS_TOO_LARGE.error();
    } else if (exponent.bitLength() < 2
        || !exponent.testBit(0)
        || exponent.compareTo(modulus) >= 0) {
      throw Failure.PUB_EXPONENT_OUT_OF_RANGE.error();
    }
    // The last argument skips a test that the modulus is composite, which OpenSSL does not make.
    return new RSAKeyParameters(false, modulus, exponent, true);
  }

  /** The random numbers blind the operation. */
  CipherParameters privateParameters(SecureRandom random) {
    RSAPrivateKey key = Objects.requireNonNull(secret);
    boolean twoPrimes = key.getPrime1().multiply(key.getPrime2()).equals(modulus);
    return new ParametersWithRandom(
        twoPrimes
            ? new RSAPrivateCrtKeyParameters(
                modulus,
                exponent,
                key.getPrivateExponent(),
                key.getPrime1(),
                key.getPrime2(),
                key.getExponent1(),
                key.getExponent2(),
                key.getCoefficient(),
                true)
            : new RSAKeyParameters(true, modulus, key.getPrivateExponent(), true),
        random);
  }

  /** Raises a block to the exponent of either half, with no padding. */
  byte[] apply(CipherParameters half, byte[] block) {
    if (block.length > size()) {
      throw Failure.DATA_GREATER_THAN_MOD_LEN.error();
    }
    RSABlindedEngine engine = new RSABlindedEngine();
    engine.init(true, half);
    return Failure.guard(
        () -> engine.processBlock(block, 0, block.length),
        Failure.DATA_TOO_LARGE_FOR_MODULUS::error);
  }

  /** Returns the block that PKCS #1 v1.5 signs, or null if the data is too long for one. */
  byte @Nullable [] padded(byte[] data) {
    if (data.length > size() - 11) {
      return null;
    }
    byte[] padding = new byte[size() - data.length];
    padding[1] = 1;
    Arrays.fill(padding, 2, padding.length - 1, (byte) 0xff);
    return Bytes.join(padding, data);
  }
}
