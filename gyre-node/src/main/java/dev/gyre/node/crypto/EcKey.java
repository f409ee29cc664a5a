package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.agreement.ECDHBasicAgreement;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** A key for ECDSA and ECDH. */
record EcKey(Curve curve, ECPoint point, @Nullable BigInteger secret) implements AsymmetricKey {
  static final String OID = "1.2.840.10045.2.1";

  /** Reads SEC 1, which may leave the curve to the PKCS #8 around it. */
  static EcKey read(ASN1Encodable sec1, @Nullable ASN1Encodable outerCurve) {
    ECPrivateKey key = ECPrivateKey.getInstance(sec1);
    Curve curve =
        Curve.read(outerCurve != null ? outerCurve : key.getParametersObject().toASN1Primitive());
    BigInteger secret = curve.domain().validatePrivateScalar(key.getKey());
    ASN1BitString point = key.getPublicKey();
    return point == null
        ? of(curve, secret)
        : new EcKey(curve, curve.point(point.getOctets()), secret);
  }

  static EcKey of(Curve curve, BigInteger secret) {
    return new EcKey(curve, curve.pointOf(secret), secret);
  }

  static EcKey generate(Curve curve, SecureRandom random) {
    BigInteger last = curve.domain().getN().subtract(BigInteger.ONE);
    return of(curve, BigIntegers.createRandomInRange(BigInteger.ONE, last, random));
  }

  /** Returns whether the two halves belong together. */
  boolean isConsistent() {
    return secret == null || curve.pointOf(secret).equals(point);
  }

  @Override
  public String type() {
    return "ec";
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new EcKey(curve, point, null);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    return Der.algorithm(OID, curve.encoding());
  }

  @Override
  public byte[] publicBytes() {
    return point.getEncoded(false);
  }

  @Override
  public byte[] privateBytes() {
    return sec1(null);
  }

  byte[] sec1(@Nullable ASN1Encodable withCurve) {
    int bits = curve.domain().getN().bitLength();
    return Der.encode(new ECPrivateKey(bits, secret, new DERBitString(publicBytes()), withCurve));
  }

  @Override
  public Map<String, Object> details() {
    String name = curve.name();
    return name == null ? Map.of() : Map.of("namedCurve", name);
  }

  @Override
  public Map<String, byte[]> members() {
    Map<String, byte[]> members = new LinkedHashMap<>();
    members.put("x", point.getAffineXCoord().getEncoded());
    members.put("y", point.getAffineYCoord().getEncoded());
    if (secret != null) {
      members.put("d", Bytes.of(secret, (curve.domain().getN().bitLength() + 7) / 8));
    }
    return members;
  }

  @Override
  public byte[] sign(Signing signing, SecureRandom random) {
    ECPrivateKeyParameters key = new ECPrivateKeyParameters(secret, curve.domain());
    return signing.sign(new ECDSASigner(), key, key.getD(), random);
  }

  @Override
  public boolean verify(Signing signing, byte[] signature) {
    return signing.verify(
        new ECDSASigner(), new ECPublicKeyParameters(point, curve.domain()), signature);
  }

  @Override
  public byte[] agree(AsymmetricKey peer) {
    if (!(peer instanceof EcKey other) || !other.curve.domain().equals(curve.domain())) {
      throw Failure.MISMATCHING_DOMAIN_PARAMETERS.error();
    }
    ECDHBasicAgreement agreement = new ECDHBasicAgreement();
    agreement.init(new ECPrivateKeyParameters(secret, curve.domain()));
    return Bytes.of(
        agreement.calculateAgreement(new ECPublicKeyParameters(other.point, curve.domain())),
        agreement.getFieldSize());
  }
}
