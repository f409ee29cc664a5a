package dev.gyre.node.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The hash functions. */
enum Algorithm {
  MD5("MD5", 16, 64, "1.2.840.113549.2.5"),
  SHA1("SHA-1", 20, 64, "1.3.14.3.2.26"),
  SHA224("SHA-224", 28, 64, "2.16.840.1.101.3.4.2.4"),
  SHA256("SHA-256", 32, 64, "2.16.840.1.101.3.4.2.1"),
  SHA384("SHA-384", 48, 128, "2.16.840.1.101.3.4.2.2"),
  SHA512("SHA-512", 64, 128, "2.16.840.1.101.3.4.2.3"),
  SHA512_224("SHA-512/224", 28, 128, "2.16.840.1.101.3.4.2.5"),
  SHA512_256("SHA-512/256", 32, 128, "2.16.840.1.101.3.4.2.6"),
  SHA3_224("SHA3-224", 28, 144, "2.16.840.1.101.3.4.2.7"),
  SHA3_256("SHA3-256", 32, 136, "2.16.840.1.101.3.4.2.8"),
  SHA3_384("SHA3-384", 48, 104, "2.16.840.1.101.3.4.2.9"),
  SHA3_512("SHA3-512", 64, 72, "2.16.840.1.101.3.4.2.10"),
  RIPEMD160(null, 20, 64, "1.3.36.3.2.1"),
  BLAKE2B512(null, 64, 128, null),
  BLAKE2S256(null, 32, 64, null),
  SM3(null, 32, 64, null),
  SHAKE128(null, 16, 168, null),
  SHAKE256(null, 32, 136, null);

  /** JavaScript names an algorithm by its index here. */
  static final List<Algorithm> ALL = List.of(values());

  final int size;
  final int blockSize;

  /** Null if RSA cannot sign with it. */
  final @Nullable String oid;

  private final @Nullable String jdkName;

  Algorithm(@Nullable String jdkName, int size, int blockSize, @Nullable String oid) {
    this.jdkName = jdkName;
    this.size = size;
    this.blockSize = blockSize;
    this.oid = oid;
  }

  static Algorithm withOid(String oid) {
    return ALL.stream().filter(each -> oid.equals(each.oid)).findAny().orElseThrow();
  }

  /** Returns the name that Node knows this by. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  MessageDigest digest() {
    try {
      return jdkName == null ? BouncyDigest.create(this) : MessageDigest.getInstance(jdkName);
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  MessageDigest mac(byte[] key) {
    return Hmac.create(this, key);
  }

  static MessageDigest copy(MessageDigest digest) {
    try {
      return (MessageDigest) digest.clone();
    } catch (CloneNotSupportedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }
}
