package dev.gyre.node.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Objects;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.jspecify.annotations.Nullable;

/** Shorthand for Bouncy Castle's ASN.1. */
final class Der {
  private Der() {}

  static byte[] encode(ASN1Encodable value) {
    return Failure.never(() -> value.toASN1Primitive().getEncoded(ASN1Encoding.DER));
  }

  /** Reads the first value. Like OpenSSL, it ignores what follows. */
  static ASN1Primitive parse(byte[] der) throws IOException {
    try (ASN1InputStream input = new ASN1InputStream(der)) {
      return Objects.requireNonNull(input.readObject());
    }
  }

  static ASN1Sequence sequence(ASN1Encodable... elements) {
    return new DERSequence(elements);
  }

  static ASN1Sequence numbers(BigInteger... numbers) {
    return sequence(Stream.of(numbers).map(ASN1Integer::new).toArray(ASN1Encodable[]::new));
  }

  static BigInteger number(ASN1Encodable sequence, int index) {
    return number(ASN1Sequence.getInstance(sequence).getObjectAt(index));
  }

  static BigInteger number(ASN1Encodable integer) {
    return ASN1Integer.getInstance(integer).getPositiveValue();
  }

  static byte[] octets(ASN1Encodable string) {
    return ASN1OctetString.getInstance(string).getOctets();
  }

  static AlgorithmIdentifier algorithm(String oid, @Nullable ASN1Encodable parameters) {
    return new AlgorithmIdentifier(new ASN1ObjectIdentifier(oid), parameters);
  }
}
