package dev.gyre.node.crypto;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.Key;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;

/** Private keys under a passphrase: in PKCS #8, or in OpenSSL's older form with PEM headers. */
final class KeyEncryption {
  private static final String PBES2 = "1.2.840.113549.1.5.13";
  private static final String PBKDF2 = "1.2.840.113549.1.5.12";
  private static final String SCRYPT = "1.3.6.1.4.1.11591.4.11";
  private static final String HMAC = "1.2.840.113549.2.";

  /** As many as Node's. */
  private static final int ITERATIONS = 2048;

  private static final long MAX_SCRYPT_MEMORY = 32 << 20;

  private static final Map<String, Algorithm> MACS =
      Map.of(
          HMAC + 7, Algorithm.SHA1,
          HMAC + 8, Algorithm.SHA224,
          HMAC + 9, Algorithm.SHA256,
          HMAC + 10, Algorithm.SHA384,
          HMAC + 11, Algorithm.SHA512,
          HMAC + 12, Algorithm.SHA512_224,
          HMAC + 13, Algorithm.SHA512_256);

  private KeyEncryption() {}

  static Pem sealPem(
      String label, byte[] der, CipherSpec cipher, byte[] passphrase, SecureRandom random) {
    if (cipher.ivLength() < 8 || !cipher.mode().isPlain()) {
      throw Failure.UNSUPPORTED_CIPHER.error();
    }
    byte[] iv = random.generateSeed(cipher.ivLength());
    byte[] sealed = cipher.start(true, pemKey(cipher, iv, passphrase), iv, 0, random).all(der);
    String header = cipher.name() + "," + HexFormat.of().formatHex(iv);
    return Pem.of(label, header.toUpperCase(Locale.ROOT), sealed);
  }

  static byte[] openPem(String header, byte[] sealed, byte[] passphrase) {
    CipherSpec cipher = CipherSpec.named(header.substring(0, header.indexOf(',')));
    byte[] iv = HexFormat.of().parseHex(header.substring(header.indexOf(',') + 1));
    return open(cipher, pemKey(cipher, iv, passphrase), iv, sealed);
  }

  private static byte[] pemKey(CipherSpec cipher, byte[] iv, byte[] passphrase) {
    byte[] key = Bytes.NONE;
    byte[] link = Bytes.NONE;
    while (key.length < cipher.keyLength()) {
      link = Algorithm.MD5.digest().digest(Bytes.join(link, passphrase, Arrays.copyOf(iv, 8)));
      key = Bytes.join(key, link);
    }
    return Arrays.copyOf(key, cipher.keyLength());
  }

  static byte[] sealPkcs8(byte[] der, CipherSpec cipher, byte[] passphrase, SecureRandom random) {
    String oid = cipher.oid();
    if (oid == null) {
      throw Failure.UNSUPPORTED_CIPHER.error();
    }
    byte[] salt = random.generateSeed(16);
    byte[] iv = random.generateSeed(cipher.ivLength());
    byte[] key =
        Derivation.pbkdf2(Algorithm.SHA256, passphrase, salt, cipher.keyLength(), ITERATIONS);
    PBKDF2Params costs =
        new PBKDF2Params(salt, ITERATIONS, Der.algorithm(HMAC + 9, DERNull.INSTANCE));
    ASN1Encodable scheme =
        Der.sequence(Der.algorithm(PBKDF2, costs), Der.algorithm(oid, new DEROctetString(iv)));
    byte[] sealed = cipher.start(true, key, iv, 0, random).all(der);
    return Der.encode(new EncryptedPrivateKeyInfo(Der.algorithm(PBES2, scheme), sealed));
  }

  static byte[] openPkcs8(ASN1Encodable value, byte[] passphrase) throws IOException {
    EncryptedPrivateKeyInfo info = EncryptedPrivateKeyInfo.getInstance(value);
    if (!info.getEncryptionAlgorithm().getAlgorithm().getId().equals(PBES2)) {
      return openOlder(new javax.crypto.EncryptedPrivateKeyInfo(Der.encode(info)), passphrase);
    }
    PBES2Parameters scheme =
        PBES2Parameters.getInstance(info.getEncryptionAlgorithm().getParameters());
    CipherSpec cipher = CipherSpec.named(scheme.getEncryptionScheme().getAlgorithm().getId());
    ASN1Encodable costs = scheme.getKeyDerivationFunc().getParameters();
    byte[] key =
        scheme.getKeyDerivationFunc().getAlgorithm().getId().equals(SCRYPT)
            ? scrypt(ASN1Sequence.getInstance(costs), passphrase, cipher.keyLength())
            : pbkdf2(PBKDF2Params.getInstance(costs), passphrase, cipher.keyLength());
    ASN1Encodable iv = scheme.getEncryptionScheme().getParameters();
    return open(cipher, key, iv == null ? Bytes.NONE : Der.octets(iv), info.getEncryptedData());
  }

  private static byte[] pbkdf2(PBKDF2Params costs, byte[] passphrase, int length) {
    Algorithm hash = Objects.requireNonNull(MACS.get(costs.getPrf().getAlgorithm().getId()));
    int iterations = costs.getIterationCount().intValueExact();
    return Derivation.pbkdf2(hash, passphrase, costs.getSalt(), length, iterations);
  }

  private static byte[] scrypt(ASN1Sequence costs, byte[] passphrase, int length) {
    int cost = Der.number(costs, 1).intValueExact();
    int blockSize = Der.number(costs, 2).intValueExact();
    int parallelization = Der.number(costs, 3).intValueExact();
    if (128.0 * blockSize * ((double) cost + parallelization) > MAX_SCRYPT_MEMORY) {
      throw Failure.BAD_DECRYPT.error();
    }
    return new MemoryHard.Scrypt(cost, blockSize, parallelization)
        .derive(passphrase, Der.octets(costs.getObjectAt(0)), length);
  }

  /** The schemes of PKCS #5 v1.5 and PKCS #12. */
  private static byte[] openOlder(javax.crypto.EncryptedPrivateKeyInfo info, byte[] passphrase) {
    char[] text = new String(passphrase, StandardCharsets.UTF_8).toCharArray();
    return Failure.guard(
        () -> {
          Key key =
              SecretKeyFactory.getInstance(info.getAlgName()).generateSecret(new PBEKeySpec(text));
          return info.getKeySpec(key).getEncoded();
        },
        Failure.BAD_DECRYPT::error);
  }

  private static byte[] open(CipherSpec cipher, byte[] key, byte[] iv, byte[] sealed) {
    if (!cipher.mode().isPlain() || iv.length != cipher.ivLength()) {
      throw Failure.UNSUPPORTED_CIPHER.error();
    }
    return cipher.start(false, key, iv, 0, null).all(sealed);
  }
}
