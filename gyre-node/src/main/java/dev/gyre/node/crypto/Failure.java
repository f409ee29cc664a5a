package dev.gyre.node.crypto;

import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.JsError;
import java.util.Locale;
import java.util.function.Supplier;

/** The errors that programs know from OpenSSL, with its numbers and words. */
enum Failure {
  UNSUPPORTED("1E08010C", Library.DECODER),
  BAD_DECRYPT("1C800064", Library.PROVIDER),
  WRONG_FINAL_BLOCK_LENGTH("1C80006B", Library.PROVIDER),
  TAG_NOT_SET("1C800077", Library.PROVIDER),
  INVALID_DIGEST("1C80007A", Library.PROVIDER),
  XTS_DUPLICATED_KEYS("1C800095", Library.PROVIDER),
  FAILED_DURING_DERIVATION("1C8000A4", Library.PROVIDER),
  ILLEGAL_OR_UNSUPPORTED_PADDING_MODE("1C8000A5", Library.PROVIDER),
  KEY_SIZE_TOO_SMALL("1C8000AB", Library.PROVIDER),
  PSS_SALTLEN_TOO_SMALL("1C8000AC", Library.PROVIDER),
  DIGEST_NOT_ALLOWED("1C8000AE", Library.PROVIDER),
  MISMATCHING_DOMAIN_PARAMETERS("1C8000CB", Library.PROVIDER),
  INTERRUPTED_OR_CANCELLED("07880109", Library.CRYPTO),
  OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE("03000096", Library.EVP),
  UNSUPPORTED_CIPHER("0300006B", Library.EVP),
  NO_START_LINE("0480006C", Library.PEM),
  WRONG_TAG("068000A8", Library.ASN1),
  MODULUS_TOO_LARGE("02000069", Library.RSA),
  DATA_GREATER_THAN_MOD_LEN("0200006C", Library.RSA),
  DATA_TOO_LARGE_FOR_KEY_SIZE("0200006E", Library.RSA),
  DIGEST_TOO_BIG_FOR_RSA_KEY("02000070", Library.RSA),
  OAEP_DECODING_ERROR("02000079", Library.RSA),
  DATA_TOO_SMALL_FOR_KEY_SIZE("0200007A", Library.RSA),
  DATA_TOO_LARGE_FOR_MODULUS("02000084", Library.RSA),
  INVALID_PADDING("0200008A", Library.RSA),
  PUB_EXPONENT_OUT_OF_RANGE("020000B2", Library.RSA),
  BAD_GENERATOR("02800065", Library.DH),
  MODULUS_TOO_SMALL("0280007E", Library.DH),
  BAD_FFC_PARAMETERS("05000072", Library.DSA),
  BIGNUM_TOO_LONG("01800072", Library.BN),
  BITS_TOO_SMALL("01800076", Library.BN);

  private enum Library {
    DECODER("DECODER"),
    PROVIDER("Provider"),
    CRYPTO("common libcrypto"),
    EVP("digital envelope"),
    PEM("PEM"),
    ASN1("asn1 encoding"),
    RSA("rsa"),
    DH("Diffie-Hellman"),
    DSA("dsa"),
    BN("bignum");

    private final String title;

    Library(String title) {
      this.title = title + " routines";
    }
  }

  private final String number;
  private final Library library;

  Failure(String number, Library library) {
    this.number = number;
    this.library = library;
  }

  JsError error() {
    String reason = name().toLowerCase(Locale.ROOT).replace('_', ' ');
    boolean named = library != Library.DECODER && library != Library.PROVIDER;
    return new JsError(JsError.Type.ERROR, "error:" + number + ":" + library.title + "::" + reason)
        .with("library", library.title)
        .with("reason", reason)
        .with("code", "ERR_OSSL_" + (named ? library + "_" : "") + name());
  }

  /** Returns one of Node's own errors. */
  static JsError of(JsError.Type type, String code, String message) {
    return new JsError(type, message).with("code", code);
  }

  static JsError operation(String message) {
    return of(JsError.Type.ERROR, "ERR_CRYPTO_OPERATION_FAILED", message);
  }

  /** Work on a program's input with a library, which refuses bad input in many ways. */
  interface Attempt<T> {
    T run() throws Exception;
  }

  /** Turns whatever a library throws into the given error. */
  static <T> T guard(Attempt<T> attempt, Supplier<JsError> refusal) {
    try {
      return attempt.run();
    } catch (Exception refused) {
      throw Pace.isForTheScript(refused) ? (RuntimeException) refused : refusal.get();
    }
  }

  /** For work that only a broken JDK can fail. */
  static <T> T never(Attempt<T> attempt) {
    try {
      return attempt.run();
    } catch (Exception broken) {
      throw Pace.isForTheScript(broken)
          ? (RuntimeException) broken
          : new IllegalStateException(broken);
    }
  }
}
