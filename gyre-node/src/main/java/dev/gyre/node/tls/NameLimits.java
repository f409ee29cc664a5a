package dev.gyre.node.tls;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.GeneralSubtree;
import org.bouncycastle.asn1.x509.NameConstraintValidatorException;
import org.bouncycastle.asn1.x509.NameConstraints;
import org.bouncycastle.asn1.x509.PKIXNameConstraintValidator;

/** The names that an authority may vouch for. The JDK 17 cannot read one that begins with a dot. */
final class NameLimits {
  static final String EXTENSION = "2.5.29.30";

  private NameLimits() {}

  static boolean permit(byte[] extension, X509Certificate subject, boolean isLeaf) {
    try {
      NameConstraints limits = NameConstraints.getInstance(contentOf(extension));
      PKIXNameConstraintValidator validator = new PKIXNameConstraintValidator();
      if (limits.getPermittedSubtrees() != null) {
        validator.intersectPermittedSubtree(limits.getPermittedSubtrees());
      }
      if (limits.getExcludedSubtrees() != null) {
        for (GeneralSubtree excluded : limits.getExcludedSubtrees()) {
          validator.addExcludedSubtree(excluded);
        }
      }
      for (GeneralName name : namesOf(subject, isLeaf)) {
        validator.checkPermitted(name);
        validator.checkExcluded(name);
      }
      return true;
    } catch (NameConstraintValidatorException | RuntimeException outsideOrMalformed) {
      return false;
    }
  }

  private static List<GeneralName> namesOf(X509Certificate certificate, boolean isLeaf) {
    List<GeneralName> names = new ArrayList<>();
    byte[] alternatives = certificate.getExtensionValue("2.5.29.17");
    if (alternatives != null) {
      names.addAll(List.of(GeneralNames.getInstance(contentOf(alternatives)).getNames()));
    }
    X500Name subject = X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
    // Where there is no DNS name, a host is matched against the common names.
    if (isLeaf && names.stream().noneMatch(name -> name.getTagNo() == GeneralName.dNSName)) {
      valuesOf(subject, BCStyle.CN).stream()
          .filter(name -> name.matches("[!-~]*\\.[!-~]*"))
          .forEach(
              name ->
                  names.add(new GeneralName(GeneralName.dNSName, name.toLowerCase(Locale.ROOT))));
    }
    valuesOf(subject, BCStyle.EmailAddress)
        .forEach(address -> names.add(new GeneralName(GeneralName.rfc822Name, address)));
    if (subject.size() > 0) {
      names.add(new GeneralName(subject));
    }
    return names;
  }

  private static List<String> valuesOf(X500Name subject, ASN1ObjectIdentifier type) {
    List<String> values = new ArrayList<>();
    for (RDN part : subject.getRDNs(type)) {
      for (AttributeTypeAndValue each : part.getTypesAndValues()) {
        if (each.getType().equals(type)) {
          values.add(((ASN1String) each.getValue()).getString());
        }
      }
    }
    return values;
  }

  private static byte[] contentOf(byte[] extension) {
    return ASN1OctetString.getInstance(extension).getOctets();
  }
}
