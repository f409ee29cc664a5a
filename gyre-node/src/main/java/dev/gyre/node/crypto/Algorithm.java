package dev.gyre.node.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hash functions that both Node and every supported JDK have. */
enum Algorithm {
  MD5("MD5", "HmacMD5"),
  SHA1("SHA-1", "HmacSHA1"),
  SHA224("SHA-224", "HmacSHA224"),
  SHA256("SHA-256", "HmacSHA256"),
  SHA384("SHA-384", "HmacSHA384"),
  SHA512("SHA-512", "HmacSHA512"),
  SHA512_224("SHA-512/224", "HmacSHA512/224"),
  SHA512_256("SHA-512/256", "HmacSHA512/256"),
  SHA3_224("SHA3-224", "HmacSHA3-224"),
  SHA3_256("SHA3-256", "HmacSHA3-256"),
  SHA3_384("SHA3-384", "HmacSHA3-384"),
  SHA3_512("SHA3-512", "HmacSHA3-512");

  private final String digestName;
  private final String macName;

  Algorithm(String digestName, String macName) {
    this.digestName = digestName;
    this.macName = macName;
  }

  /** Returns the name that Node knows this by. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  MessageDigest digest() {
    try {
      return MessageDigest.getInstance(digestName);
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  Mac mac(byte[] key) {
    try {
      Mac mac = Mac.getInstance(macName);
      // The JDK refuses an empty key. HMAC pads with zeros, so one zero is the same key.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, macName));
      return mac;
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }
}
