package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.DSAExt;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.signers.DSAEncoding;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.jspecify.annotations.Nullable;

/**
 * One signature to make or check.
 *
 * @param algorithm the index of the hash, or null for the key's usual one
 * @param hashed whether the data is already the hash of the message
 * @param concatenated whether the two numbers of a DSA signature lie side by side, not in DER
 * @param padding one of Node's RSA constants, or null for the key's usual one
 */
@SuppressWarnings("ArrayRecordComponent")
record Signing(
    @Nullable Integer algorithm,
    byte[] data,
    boolean hashed,
    boolean concatenated,
    @Nullable Integer padding,
    @Nullable Integer saltLength,
    byte[] context) {

  Signing {
    if (context.length > 255) {
      throw Failure.of(
          JsError.Type.RANGE_ERROR, "ERR_OUT_OF_RANGE", "context string must be at most 255 bytes");
    }
  }

  Algorithm hash(Algorithm usual) {
    return algorithm == null ? usual : Algorithm.ALL.get(algorithm);
  }

  byte[] digest(Algorithm hash) {
    if (context.length > 0) {
      throw contextUnsupported();
    }
    return hashed ? data : hash.digest().digest(data);
  }

  static JsError contextUnsupported() {
    return Failure.operation("Context parameter is unsupported");
  }

  /** Returns the message, for a scheme that does its own hashing. */
  byte[] message() {
    if (hashed) {
      throw Failure.of(
          JsError.Type.ERROR, "ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation");
    } else if (algorithm != null) {
      throw Failure.INVALID_DIGEST.error();
    }
    return data;
  }

  /** Signs with DSA or ECDSA. */
  byte[] sign(DSAExt signer, CipherParameters key, BigInteger secret, SecureRandom random) {
    byte[] digest = digest(hash(Algorithm.SHA256));
    // The key and the data go in too, so that a seeded run never gives two messages one nonce.
    random.setSeed(secret.toByteArray());
    random.setSeed(digest);
    signer.init(true, new ParametersWithRandom(key, random));
    BigInteger[] pair = signer.generateSignature(digest);
    return Failure.never(() -> encoding().encode(signer.getOrder(), pair[0], pair[1]));
  }

  boolean verify(DSAExt signer, CipherParameters key, byte[] signature) {
    byte[] digest = digest(hash(Algorithm.SHA256));
    signer.init(false, key);
    try {
      BigInteger[] pair = encoding().decode(signer.getOrder(), signature);
      return signer.verifySignature(digest, pair[0], pair[1]);
    } catch (IOException | RuntimeException malformed) {
      return false;
    }
  }

  private DSAEncoding encoding() {
    return concatenated ? PlainDSAEncoding.INSTANCE : StandardDSAEncoding.INSTANCE;
  }
}
