package dev.gyre.node.tls;

import dev.gyre.node.machine.JdkTls;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.CertPath;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.security.interfaces.DSAKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import javax.crypto.interfaces.DHKey;
import org.jspecify.annotations.Nullable;

/**
 * Holds a chain to RFC 5280, and then has the JDK's validator agree. That alone would not do: it
 * checks nothing of the root, and stops at the first fault, where programs know OpenSSL's choice,
 * which is the last in this order.
 */
final class Verifier {
  private static final String BASIC_CONSTRAINTS = "2.5.29.19";
  private static final String EXTENDED_USAGE = "2.5.29.37";

  /** Those checked here, and those about names, policies and revocation that ask for no check. */
  private static final Set<String> KNOWN =
      Set.of(
          BASIC_CONSTRAINTS,
          EXTENDED_USAGE,
          NameLimits.EXTENSION,
          "2.5.29.15",
          "2.5.29.17",
          "2.5.29.31",
          "2.5.29.32",
          "2.5.29.33",
          "2.5.29.36",
          "2.5.29.54");

  private static final int SIGNS = 0;
  private static final int ENCRYPTS_KEYS = 2;
  private static final int AGREES_KEYS = 4;
  private static final int SIGNS_CERTIFICATES = 5;
  private static final int SIGNS_CRLS = 6;

  /** The least bits of an RSA key and of a curve, by security level. */
  private static final int[] LEAST_MODULUS = {0, 1024, 2048, 3072, 7680, 15360};

  private static final int[] LEAST_CURVE = {0, 160, 224, 256, 384, 512};

  private final List<X509Certificate> links;
  private @Nullable Fault last;

  private Verifier(Chain chain) {
    links = chain.links();
    last = chain.gap();
  }

  /** Returns null if the chain is to be trusted. With any CRL, each issuer must have one. */
  static @Nullable Fault verify(Chain chain, boolean ofServer, int level, List<X509CRL> crls) {
    Verifier verifier = new Verifier(chain);
    verifier.checkExtensions(ofServer);
    verifier.checkStrength(level);
    if (!crls.isEmpty() && chain.gap() == null) {
      verifier.checkRevocation(crls);
    }
    verifier.checkSignaturesAndDates();
    verifier.checkNames();
    if (verifier.last == null && level > 0 && !satisfiesJdk(chain.links())) {
      return Fault.REFUSED_BY_JDK;
    }
    return verifier.last;
  }

  /** Security level 0 asks for algorithms that this would refuse. */
  private static boolean satisfiesJdk(List<X509Certificate> links) {
    int top = links.size() - 1;
    try {
      PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor(links.get(top), null)));
      parameters.setDate(Date.from(JdkTls.now()));
      parameters.setRevocationEnabled(false);
      parameters.setPolicyQualifiersRejected(false);
      CertPath path =
          CertificateFactory.getInstance("X.509").generateCertPath(links.subList(0, top));
      CertPathValidator.getInstance("PKIX").validate(path, parameters);
      return true;
    } catch (GeneralSecurityException refused) {
      return false;
    }
  }

  private void require(boolean condition, Fault fault) {
    last = condition ? last : fault;
  }

  private void checkExtensions(boolean ofServer) {
    int authoritiesBelow = 0;
    for (int depth = 0; depth < links.size(); depth++) {
      X509Certificate each = links.get(depth);
      Set<String> critical = each.getCriticalExtensionOIDs();
      require(critical == null || KNOWN.containsAll(critical), Fault.UNKNOWN_EXTENSION);
      boolean fitsItsPlace =
          depth > 0
              ? isAuthority(each, depth == links.size() - 1)
              : may(each, SIGNS)
                  || may(each, AGREES_KEYS)
                  || (ofServer && may(each, ENCRYPTS_KEYS));
      require(fitsItsPlace && serves(each, ofServer), Fault.INVALID_PURPOSE);
      if (depth > 0) {
        int mostBelow = each.getBasicConstraints();
        require(mostBelow < 0 || authoritiesBelow <= mostBelow, Fault.PATH_LENGTH_EXCEEDED);
        authoritiesBelow += Chain.isSelfIssued(each) ? 0 : 1;
      }
    }
  }

  /** A root may be older than the extension that says so. */
  private static boolean isAuthority(X509Certificate certificate, boolean isTop) {
    if (certificate.getBasicConstraints() >= 0) {
      return may(certificate, SIGNS_CERTIFICATES);
    }
    return isTop
        && Chain.isSelfIssued(certificate)
        && certificate.getExtensionValue(BASIC_CONSTRAINTS) == null
        && (certificate.getVersion() == 1 || certificate.getKeyUsage() != null)
        && may(certificate, SIGNS_CERTIFICATES);
  }

  private static boolean may(X509Certificate certificate, int use) {
    boolean[] uses = certificate.getKeyUsage();
    return uses == null ? certificate.getExtensionValue("2.5.29.15") == null : uses[use];
  }

  private static boolean serves(X509Certificate certificate, boolean aServer) {
    try {
      List<String> purposes = certificate.getExtendedKeyUsage();
      return purposes == null
          ? certificate.getExtensionValue(EXTENDED_USAGE) == null
          : purposes.contains(aServer ? "1.3.6.1.5.5.7.3.1" : "1.3.6.1.5.5.7.3.2");
    } catch (CertificateException malformed) {
      return false;
    }
  }

  private void checkStrength(int level) {
    for (int depth = 0; depth < links.size(); depth++) {
      X509Certificate each = links.get(depth);
      require(
          isStrong(each.getPublicKey(), level), depth == 0 ? Fault.WEAK_KEY : Fault.WEAK_AUTHORITY);
      boolean isBroken =
          each.getSigAlgName().matches("(?i)(MD\\d|SHA-?1)with.*") || isPssWithSha1(each);
      // Nothing rests on the signature of the one at the top.
      require(level == 0 || !isBroken || depth == links.size() - 1, Fault.WEAK_DIGEST);
    }
  }

  /** SHA-1 is the default, for which the parameters have no field 0. */
  private static boolean isPssWithSha1(X509Certificate certificate) {
    byte[] parameters = certificate.getSigAlgParams();
    return certificate.getSigAlgName().equals("RSASSA-PSS")
        && (parameters == null || parameters.length < 3 || parameters[2] != (byte) 0xa0);
  }

  static boolean isStrong(PublicKey key, int level) {
    if (key instanceof RSAKey rsa) {
      return rsa.getModulus().bitLength() >= LEAST_MODULUS[level];
    } else if (key instanceof DHKey dh) {
      return dh.getParams().getP().bitLength() >= LEAST_MODULUS[level];
    } else if (key instanceof DSAKey dsa) {
      return dsa.getParams() != null && dsa.getParams().getP().bitLength() >= LEAST_MODULUS[level];
    }
    return !(key instanceof ECKey ec)
        || ec.getParams().getOrder().bitLength() >= LEAST_CURVE[level];
  }

  private void checkRevocation(List<X509CRL> crls) {
    for (int depth = 0; depth < links.size(); depth++) {
      X509Certificate each = links.get(depth);
      X509Certificate issuer = links.get(Math.min(depth + 1, links.size() - 1));
      List<X509CRL> named =
          crls.stream()
              .filter(crl -> crl.getIssuerX500Principal().equals(each.getIssuerX500Principal()))
              .toList();
      List<X509CRL> signed = named.stream().filter(crl -> isSignedBy(crl, issuer)).toList();
      Instant now = JdkTls.now();
      require(
          signed.stream().anyMatch(crl -> !crl.getThisUpdate().toInstant().isAfter(now)),
          Fault.CRL_NOT_YET_VALID);
      require(
          signed.stream()
              .anyMatch(
                  crl ->
                      crl.getNextUpdate() == null || crl.getNextUpdate().toInstant().isAfter(now)),
          Fault.CRL_HAS_EXPIRED);
      require(
          !signed.isEmpty(),
          named.isEmpty() ? Fault.UNABLE_TO_GET_CRL : Fault.CRL_SIGNATURE_FAILURE);
      require(signed.stream().noneMatch(crl -> crl.isRevoked(each)), Fault.CERT_REVOKED);
    }
  }

  private static boolean isSignedBy(X509CRL crl, X509Certificate issuer) {
    try {
      crl.verify(issuer.getPublicKey());
      return may(issuer, SIGNS_CRLS);
    } catch (GeneralSecurityException wrong) {
      return false;
    }
  }

  private void checkSignaturesAndDates() {
    for (int depth = links.size() - 1; depth >= 0; depth--) {
      X509Certificate each = links.get(depth);
      if (depth < links.size() - 1) {
        require(may(links.get(depth + 1), SIGNS_CERTIFICATES), Fault.MAY_NOT_SIGN);
        require(Chain.isSignedBy(each, links.get(depth + 1)), Fault.CERT_SIGNATURE_FAILURE);
      }
      Fault ofDates = faultOfDates(each);
      last = ofDates == null ? last : ofDates;
    }
  }

  static @Nullable Fault faultOfDates(X509Certificate certificate) {
    try {
      certificate.checkValidity(Date.from(JdkTls.now()));
      return null;
    } catch (CertificateExpiredException late) {
      return Fault.CERT_HAS_EXPIRED;
    } catch (CertificateNotYetValidException early) {
      return Fault.CERT_NOT_YET_VALID;
    }
  }

  private void checkNames() {
    for (int depth = 1; depth < links.size(); depth++) {
      byte[] limits = links.get(depth).getExtensionValue(NameLimits.EXTENSION);
      for (int below = 0; limits != null && below < depth; below++) {
        X509Certificate each = links.get(below);
        boolean isExempt = below > 0 && Chain.isSelfIssued(each);
        require(isExempt || NameLimits.permit(limits, each, below == 0), Fault.NAME_NOT_PERMITTED);
      }
    }
  }
}
