package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.sec.SECNamedCurves;
import org.bouncycastle.asn1.teletrust.TeleTrusTNamedCurves;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X962NamedCurves;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.asn1.x9.X9ECPoint;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.jspecify.annotations.Nullable;

/**
 * An elliptic curve, as a key names or spells it.
 *
 * @param name OpenSSL's, or null for a curve that has none
 */
record Curve(@Nullable String name, ECDomainParameters domain, ASN1Encodable encoding) {
  private static final Map<String, String> OPENSSL_NAMES =
      Map.of("secp192r1", "prime192v1", "secp256r1", "prime256v1");
  private static final List<String> COMMON = List.of("P-256", "P-384", "P-521", "secp256k1");
  private static final Map<String, Curve> BY_OID = new ConcurrentHashMap<>();

  static List<String> names() {
    return Stream.<Enumeration<?>>of(
            X962NamedCurves.getNames(), SECNamedCurves.getNames(), TeleTrusTNamedCurves.getNames())
        .flatMap(names -> Collections.list(names).stream())
        .map(name -> rename(name.toString()))
        .distinct()
        .sorted()
        .toList();
  }

  static Curve named(String name) {
    ASN1ObjectIdentifier oid = CustomNamedCurves.getOID(name.replace("prime256v1", "P-256"));
    oid = oid != null ? oid : ECNamedCurveTable.getOID(name);
    if (oid == null || name.equalsIgnoreCase("curve25519")) {
      throw Failure.of(
          JsError.Type.TYPE_ERROR, "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name");
    }
    return read(oid);
  }

  static Curve read(ASN1Encodable encoding) {
    if (encoding instanceof ASN1ObjectIdentifier oid) {
      return BY_OID.computeIfAbsent(oid.getId(), id -> lookUp(oid));
    }
    ECDomainParameters domain = new ECDomainParameters(X9ECParameters.getInstance(encoding));
    return COMMON.stream()
        .map(Curve::named)
        .filter(known -> known.domain.equals(domain))
        .map(known -> new Curve(known.name, known.domain, encoding))
        .findAny()
        .orElse(new Curve(null, domain, encoding));
  }

  /** The custom curves are several times faster, but there are fewer of them. */
  private static Curve lookUp(ASN1ObjectIdentifier oid) {
    X9ECParameters custom = CustomNamedCurves.getByOID(oid);
    String name = custom != null ? CustomNamedCurves.getName(oid) : ECNamedCurveTable.getName(oid);
    X9ECParameters curve = custom != null ? custom : ECNamedCurveTable.getByOID(oid);
    return new Curve(rename(name), new ECDomainParameters(curve), oid);
  }

  private static String rename(String name) {
    return OPENSSL_NAMES.getOrDefault(name, name.replace("brainpoolp", "brainpoolP"));
  }

  /** Returns the same curve, which a key will spell out and not name. */
  Curve explicit() {
    X9ECPoint base = new X9ECPoint(domain.getG(), false);
    return new Curve(
        name,
        domain,
        new X9ECParameters(
            domain.getCurve(), base, domain.getN(), domain.getH(), domain.getSeed()));
  }

  /** Throws IllegalArgumentException unless the point lies in the curve's group. */
  ECPoint point(byte[] encoded) {
    return domain.validatePublicPoint(domain.getCurve().decodePoint(encoded));
  }

  /** Throws IllegalArgumentException unless the number can be a private key. */
  ECPoint pointOf(BigInteger secret) {
    return new FixedPointCombMultiplier()
        .multiply(domain.getG(), domain.validatePrivateScalar(secret))
        .normalize();
  }
}
