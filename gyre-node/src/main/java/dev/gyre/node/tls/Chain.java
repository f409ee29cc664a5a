package dev.gyre.node.tls;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its issuers, as far up as they are known. Building one proves nothing: see
 * {@link Verifier}.
 *
 * @param gap why it does not end at a trusted root, or null if it does
 */
record Chain(List<X509Certificate> links, @Nullable Fault gap) {
  private static final int LONGEST = 16;

  /**
   * Takes a trusted issuer wherever there is one, so that a peer's detour to an old root is left.
   *
   * @param offered the leaf, and then any others in any order
   * @param anyTrusted whether a trusted certificate ends the chain even if it is no root
   */
  static Chain build(
      List<X509Certificate> offered, List<X509Certificate> trusted, boolean anyTrusted) {
    List<X509Certificate> links = new ArrayList<>(offered.subList(0, 1));
    while (true) {
      X509Certificate top = links.get(links.size() - 1);
      boolean isTrusted = trusted.contains(top);
      boolean isLeaf = links.size() == 1;
      boolean isRoot = isSelfIssued(top) && (isTrusted || isSignedBy(top, top));
      if (isTrusted && (isRoot || anyTrusted)) {
        return new Chain(links, null);
      } else if (isRoot) {
        return new Chain(
            links, isLeaf ? Fault.DEPTH_ZERO_SELF_SIGNED_CERT : Fault.SELF_SIGNED_CERT_IN_CHAIN);
      }
      X509Certificate issuer =
          links.size() == LONGEST
              ? null
              : issuerOf(top, links, trusted, isTrusted && !isLeaf ? List.of() : offered);
      if (issuer == null) {
        return new Chain(
            links,
            isLeaf
                ? Fault.UNABLE_TO_VERIFY_LEAF_SIGNATURE
                : isTrusted
                    ? Fault.UNABLE_TO_GET_ISSUER_CERT
                    : Fault.UNABLE_TO_GET_ISSUER_CERT_LOCALLY);
      }
      links.add(issuer);
    }
  }

  /** Of those with the right name, one that signed comes first, and then one that is in date. */
  private static @Nullable X509Certificate issuerOf(
      X509Certificate subject,
      List<X509Certificate> used,
      List<X509Certificate> trusted,
      List<X509Certificate> offered) {
    List<X509Certificate> named = new ArrayList<>(trusted);
    named.addAll(offered);
    named.removeIf(
        each ->
            !each.getSubjectX500Principal().equals(subject.getIssuerX500Principal())
                || used.contains(each)
                || (namesIssuersKey(subject) && !isSignedBy(subject, each)));
    return named.stream()
        .min(
            Comparator.comparing((X509Certificate each) -> !isSignedBy(subject, each))
                .thenComparing(each -> Verifier.faultOfDates(each) != null))
        .orElse(null);
  }

  /**
   * If it does, a namesake with another key is a stranger, and not an issuer with a bad signature.
   */
  private static boolean namesIssuersKey(X509Certificate certificate) {
    return certificate.getExtensionValue("2.5.29.35") != null;
  }

  static boolean isSelfIssued(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
  }

  static boolean isSignedBy(X509Certificate subject, X509Certificate issuer) {
    try {
      subject.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException wrong) {
      return false;
    }
  }
}
