package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.jspecify.annotations.Nullable;

/** X.509 certificates, and the requests for one that are called SPKAC. */
@Binding("crypto/certificate")
public final class CertificateBinding {
  /**
   * What a certificate says.
   *
   * @param validFrom in milliseconds since 1970
   * @param usages the OIDs of its extended key usage
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Facts(
      byte[] der,
      List<Names.Attribute> subject,
      List<Names.Attribute> issuer,
      @Nullable List<Names.General> altNames,
      @Nullable List<Names.Access> infoAccess,
      double validFrom,
      double validTo,
      BigInteger serialNumber,
      @Nullable List<String> usages,
      boolean ca,
      String signatureOid,
      byte[] spki) {}

  /** Takes PEM or DER. */
  @Js
  Facts read(byte[] bytes) {
    Pem block = Pem.read(bytes).stream().filter(Pem::isCertificate).findFirst().orElse(null);
    return Failure.guard(
        () -> describe(Der.parse(block == null ? bytes : block.der())),
        (block == null ? Failure.NO_START_LINE : Failure.WRONG_TAG)::error);
  }

  private static Facts describe(ASN1Primitive value) throws IOException {
    Certificate certificate = Certificate.getInstance(value);
    BasicConstraints limits =
        extension(certificate, Extension.basicConstraints, BasicConstraints::getInstance);
    return new Facts(
        value.getEncoded(ASN1Encoding.DL),
        Names.attributes(certificate.getSubject()),
        Names.attributes(certificate.getIssuer()),
        elements(certificate, Extension.subjectAlternativeName, Names::general),
        elements(certificate, Extension.authorityInfoAccess, Names::access),
        (double) certificate.getStartDate().getDate().toInstant().toEpochMilli(),
        (double) certificate.getEndDate().getDate().toInstant().toEpochMilli(),
        certificate.getSerialNumber().getValue(),
        elements(certificate, Extension.extendedKeyUsage, Object::toString),
        limits != null && limits.isCA() && signsCertificates(certificate),
        certificate.getSignatureAlgorithm().getAlgorithm().getId(),
        Der.encode(certificate.getSubjectPublicKeyInfo()));
  }

  /** Returns whether the names and identifiers say so. It does not check the signature. */
  @Js
  boolean isIssuedBy(byte[] der, byte[] issuerDer) {
    Certificate certificate = Certificate.getInstance(der);
    Certificate issuer = Certificate.getInstance(issuerDer);
    AuthorityKeyIdentifier wanted =
        extension(
            certificate, Extension.authorityKeyIdentifier, AuthorityKeyIdentifier::getInstance);
    byte[] id = extension(issuer, Extension.subjectKeyIdentifier, Der::octets);
    byte[] wantedId = wanted == null ? null : wanted.getKeyIdentifierOctets();
    BigInteger wantedSerial = wanted == null ? null : wanted.getAuthorityCertSerialNumber();
    return certificate.getIssuer().equals(issuer.getSubject())
        && (id == null || wantedId == null || Arrays.equals(id, wantedId))
        && (wantedSerial == null || issuer.getSerialNumber().hasValue(wantedSerial))
        && signsCertificates(issuer);
  }

  @Js
  boolean isSignedBy(byte[] der, AsymmetricKey key) {
    Certificate certificate = Certificate.getInstance(der);
    AlgorithmIdentifier algorithm = certificate.getSignatureAlgorithm();
    return algorithm.equals(certificate.getTBSCertificate().getSignature())
        && SignedData.verify(
            certificate.getTBSCertificate(), algorithm, certificate.getSignature(), key);
  }

  record Request(String publicKey, String challenge, boolean valid) {}

  /** Returns null for what is not an SPKAC. */
  @Js
  @Nullable Request readRequest(byte[] base64) {
    try {
      ASN1Sequence signed =
          ASN1Sequence.getInstance(Der.parse(Base64.getMimeDecoder().decode(base64)));
      ASN1Sequence content = ASN1Sequence.getInstance(signed.getObjectAt(0));
      AsymmetricKey key = KeyReader.fromSpki(content.getObjectAt(0));
      return new Request(
          Pem.of("PUBLIC KEY", null, key.spki()).text(),
          ASN1IA5String.getInstance(content.getObjectAt(1)).getString(),
          SignedData.verify(
              content,
              AlgorithmIdentifier.getInstance(signed.getObjectAt(1)),
              ASN1BitString.getInstance(signed.getObjectAt(2)),
              key));
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
  }

  /** Returns OpenSSL's name for the algorithm of a signature. */
  @Js
  @Nullable String signatureName(String oid) {
    return SignedData.nameOf(oid);
  }

  private static boolean signsCertificates(Certificate certificate) {
    KeyUsage usage = extension(certificate, Extension.keyUsage, KeyUsage::getInstance);
    return usage == null || usage.hasUsages(KeyUsage.keyCertSign);
  }

  private static <T> @Nullable List<T> elements(
      Certificate certificate, ASN1ObjectIdentifier oid, Function<ASN1Encodable, T> read) {
    return extension(
        certificate,
        oid,
        value -> Stream.of(ASN1Sequence.getInstance(value).toArray()).map(read).toList());
  }

  private static <T> @Nullable T extension(
      Certificate certificate, ASN1ObjectIdentifier oid, Function<ASN1Encodable, T> read) {
    return Failure.guard(
            () ->
                Optional.ofNullable(
                        Extensions.getExtensionParsedValue(
                            certificate.getTBSCertificate().getExtensions(), oid))
                    .map(read),
            Failure.WRONG_TAG::error)
        .orElse(null);
  }
}
