package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * A cipher in a mode.
 *
 * @param name OpenSSL's
 * @param nid OpenSSL's number
 * @param family the JDK's name for the cipher
 * @param oid for those that may encrypt PKCS #8
 */
record CipherSpec(
    String name,
    List<String> aliases,
    int nid,
    String family,
    Mode mode,
    int keyLength,
    int ivLength,
    @Nullable String oid) {

  enum Mode {
    ECB,
    CBC,
    CFB,
    CFB8,
    OFB,
    CTR,
    STREAM,
    XTS,
    WRAP,
    GCM,
    CCM,
    OCB,
    POLY1305;

    /** Returns whether it takes any data, and has no tag. */
    boolean isPlain() {
      return compareTo(XTS) < 0;
    }
  }

  static final List<CipherSpec> ALL = all();

  private static List<CipherSpec> all() {
    List<CipherSpec> all = new ArrayList<>();
    for (int size = 0; size < 3; size++) {
      int bits = 128 + 64 * size;
      String plain = "aes-" + bits + "-";
      String id = "id-aes" + bits + "-";
      String oid = "2.16.840.1.101.3.4.1.";
      Family aes = new Family(all, "AES", bits / 8);
      aes.add(plain + "ecb", Mode.ECB, 418 + 4 * size, 0, oid + (20 * size + 1));
      aes.add(plain + "cbc", Mode.CBC, 419 + 4 * size, 16, oid + (20 * size + 2), "aes" + bits);
      aes.add(plain + "ofb", Mode.OFB, 420 + 4 * size, 16, oid + (20 * size + 3));
      aes.add(plain + "cfb", Mode.CFB, 421 + 4 * size, 16, oid + (20 * size + 4));
      aes.add(plain + "cfb8", Mode.CFB8, 653 + size, 16, null);
      aes.add(plain + "ctr", Mode.CTR, 904 + size, 16, null);
      aes.add(plain + "ocb", Mode.OCB, 958 + size, 12, null);
      aes.add(id + "GCM", Mode.GCM, 895 + 3 * size, 12, null, plain + "gcm");
      aes.add(id + "CCM", Mode.CCM, 896 + 3 * size, 12, null, plain + "ccm");
      aes.add(id + "wrap", Mode.WRAP, 788 + size, 8, null, "aes" + bits + "-wrap");
      aes.add(id + "wrap-pad", Mode.WRAP, 897 + 3 * size, 4, null, "aes" + bits + "-wrap-pad");
    }
    new Family(all, "AES", 32).add("aes-128-xts", Mode.XTS, 913, 16, null);
    new Family(all, "AES", 64).add("aes-256-xts", Mode.XTS, 914, 16, null);
    Family chacha = new Family(all, "ChaCha20", 32);
    chacha.add("chacha20", Mode.STREAM, 1019, 16, null);
    chacha.add("chacha20-poly1305", Mode.POLY1305, 1018, 12, null);
    Family twoKeys = new Family(all, "DESede", 16);
    twoKeys.add("des-ede", Mode.ECB, 32, 0, null, "des-ede-ecb");
    twoKeys.add("des-ede-cbc", Mode.CBC, 43, 8, null);
    twoKeys.add("des-ede-cfb", Mode.CFB, 60, 8, null);
    twoKeys.add("des-ede-ofb", Mode.OFB, 62, 8, null);
    Family des = new Family(all, "DESede", 24);
    des.add("des-ede3", Mode.ECB, 33, 0, null, "des-ede3-ecb");
    des.add("des-ede3-cbc", Mode.CBC, 44, 8, "1.2.840.113549.3.7", "des3");
    des.add("des-ede3-cfb", Mode.CFB, 61, 8, null);
    des.add("des-ede3-cfb8", Mode.CFB8, 659, 8, null);
    des.add("des-ede3-ofb", Mode.OFB, 63, 8, null);
    des.add("id-smime-alg-CMS3DESwrap", Mode.WRAP, 246, 0, null, "des3-wrap");
    return List.copyOf(all);
  }

  private record Family(List<CipherSpec> all, String family, int keyLength) {
    void add(String name, Mode mode, int nid, int iv, @Nullable String oid, String... aliases) {
      all.add(new CipherSpec(name, List.of(aliases), nid, family, mode, keyLength, iv, oid));
    }
  }

  /** Finds one by a name or an OID. */
  static CipherSpec named(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (CipherSpec spec : ALL) {
      if (spec.name.equalsIgnoreCase(name)
          || spec.aliases.contains(lower)
          || name.equals(spec.oid)) {
        return spec;
      }
    }
    throw Failure.of(JsError.Type.ERROR, "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
  }

  /** The lengths must suit the cipher. Only wrapping with 3DES needs randomness. */
  Crypter start(
      boolean encrypts, byte[] key, byte[] iv, int tagLength, @Nullable SecureRandom random) {
    // With two keys, 3DES uses the first again as the third.
    byte[] whole =
        family.equals("DESede") && key.length == 16 ? Bytes.join(key, Arrays.copyOf(key, 8)) : key;
    return switch (mode) {
      case ECB -> new Padded(encrypts, Crypter.jdk(family, "ECB", encrypts, whole, null));
      case CBC ->
          new Padded(
              encrypts, Crypter.jdk(family, "CBC", encrypts, whole, new IvParameterSpec(iv)));
      case CTR -> new Counter(key, iv, 128);
      case STREAM -> Counter.chacha(key, iv);
      case XTS -> new Xts(encrypts, key, iv);
      case GCM -> Gcm.start(encrypts, key, iv);
      case POLY1305 -> ChaChaPoly.start(encrypts, key, iv);
      case CFB, CFB8, OFB, WRAP, CCM, OCB ->
          BouncyModes.start(this, encrypts, whole, iv, tagLength, random);
    };
  }
}
