package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;

/** Reads the names in a certificate. They are as written: JavaScript escapes them. */
final class Names {
  /** OpenSSL's short names, by the last number of an OID below 2.5.4. */
  private static final List<String> X520 =
      List.of(
          ("- - - CN SN serialNumber C L ST street O OU title description - businessCategory"
                  + " postalAddress postalCode postOfficeBox - telephoneNumber"
                  + " -".repeat(20)
                  + " name GN initials generationQualifier - dnQualifier")
              .split(" "));

  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "2.5.4.65", "pseudonym",
          "2.5.4.97", "organizationIdentifier",
          "1.2.840.113549.1.9.1", "emailAddress",
          "1.2.840.113549.1.9.2", "unstructuredName",
          "0.9.2342.19200300.100.1.1", "UID",
          "0.9.2342.19200300.100.1.25", "DC",
          "1.3.6.1.4.1.311.60.2.1.1", "jurisdictionL",
          "1.3.6.1.4.1.311.60.2.1.2", "jurisdictionST",
          "1.3.6.1.4.1.311.60.2.1.3", "jurisdictionC");

  private static final Map<String, String> ACCESS_METHODS =
      Map.of("1.3.6.1.5.5.7.48.1", "OCSP", "1.3.6.1.5.5.7.48.2", "CA Issuers");

  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "1.3.6.1.5.5.7.8.5", "XmppAddr",
          "1.3.6.1.5.5.7.8.7", "SRVName",
          "1.3.6.1.5.5.7.8.8", "NAIRealm",
          "1.3.6.1.5.5.7.8.9", "SmtpUTF8Mailbox",
          "1.3.6.1.4.1.311.20.2.3", "UPN");

  private static final String UNSUPPORTED = "<unsupported>";

  /** It continues if it is in one set with the attribute before it. */
  record Attribute(String type, String value, boolean continues) {}

  /** A directory name has attributes in place of a value. */
  record General(String type, String value, List<Attribute> attributes) {
    General(String type, String value) {
      this(type, value, List.of());
    }
  }

  record Access(String method, General location) {}

  private Names() {}

  static List<Attribute> attributes(X500Name name) {
    List<Attribute> attributes = new ArrayList<>();
    for (RDN set : name.getRDNs()) {
      int first = attributes.size();
      for (AttributeTypeAndValue each : set.getTypesAndValues()) {
        String type = shortName(each.getType().getId());
        attributes.add(new Attribute(type, text(each.getValue()), attributes.size() > first));
      }
    }
    return attributes;
  }

  private static String shortName(String oid) {
    int index = oid.matches("2\\.5\\.4\\.\\d\\d?") ? Integer.parseInt(oid.substring(6)) : 0;
    boolean listed = index < X520.size() && !X520.get(index).equals("-");
    return listed ? X520.get(index) : SHORT_NAMES.getOrDefault(oid, oid);
  }

  private static String text(ASN1Encodable value) {
    return value instanceof ASN1String string
        ? string.getString()
        : "#" + HexFormat.of().withUpperCase().formatHex(Der.encode(value));
  }

  static Access access(ASN1Encodable value) {
    ASN1Sequence pair = ASN1Sequence.getInstance(value);
    String method = ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId();
    return new Access(ACCESS_METHODS.getOrDefault(method, method), general(pair.getObjectAt(1)));
  }

  static General general(ASN1Encodable value) {
    ASN1TaggedObject name = ASN1TaggedObject.getInstance(value);
    return switch (name.getTagNo()) {
      case 0 -> new General("othername", other(ASN1Sequence.getInstance(name, false)));
      case 1 -> new General("email", ASN1IA5String.getInstance(name, false).getString());
      case 2 -> new General("DNS", ASN1IA5String.getInstance(name, false).getString());
      case 3 -> new General("X400Name", UNSUPPORTED);
      case 4 -> new General("DirName", "", attributes(X500Name.getInstance(name, true)));
      case 6 -> new General("URI", ASN1IA5String.getInstance(name, false).getString());
      case 7 -> new General("IP Address", address(ASN1OctetString.getInstance(name, false)));
      case 8 -> new General("Registered ID", ASN1ObjectIdentifier.getInstance(name, false).getId());
      default -> new General("EdiPartyName", UNSUPPORTED);
    };
  }

  private static String other(ASN1Sequence pair) {
    String type = OTHER_NAMES.get(ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId());
    ASN1Encodable value = ASN1TaggedObject.getInstance(pair.getObjectAt(1)).getExplicitBaseObject();
    boolean fits =
        "SRVName".equals(type) ? value instanceof ASN1IA5String : value instanceof ASN1UTF8String;
    return type != null && fits ? type + ":" + text(value) : UNSUPPORTED;
  }

  private static String address(ASN1OctetString octets) {
    ByteBuffer bytes = ByteBuffer.wrap(octets.getOctets());
    if (bytes.limit() == 4) {
      return IntStream.range(0, 4)
          .mapToObj(i -> Integer.toString(bytes.get(i) & 0xff))
          .collect(Collectors.joining("."));
    } else if (bytes.limit() == 16) {
      return IntStream.range(0, 8)
          .mapToObj(i -> Integer.toHexString(bytes.getChar(2 * i)).toUpperCase(Locale.ROOT))
          .collect(Collectors.joining(":"));
    }
    return "<invalid length=" + bytes.limit() + ">";
  }
}
