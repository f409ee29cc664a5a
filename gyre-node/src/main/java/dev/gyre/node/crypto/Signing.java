package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.EdECKey;
import java.util.Locale;

/**
 * One signature to make or check, with PKCS #1 v1.5, DSA, ECDSA or EdDSA.
 *
 * @param digest Node's name for a hash, or empty for the key's usual one
 * @param concatenated whether the two numbers of a DSA signature lie side by side, not in DER
 */
@SuppressWarnings("ArrayRecordComponent")
record Signing(String digest, byte[] data, boolean concatenated) {
  byte[] sign(PrivateKey key, byte[] seed) {
    try {
      // The key and the data go in too, so that a seeded run never gives two messages one nonce.
      SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
      random.setSeed(seed);
      random.setSeed(key.getEncoded());
      random.setSeed(data);
      Signature signer = schemeFor(key);
      signer.initSign(key, random);
      signer.update(data);
      return signer.sign();
    } catch (GeneralSecurityException failure) {
      throw refusal(failure);
    }
  }

  boolean verify(PublicKey key, byte[] signature) {
    try {
      Signature verifier = schemeFor(key);
      verifier.initVerify(key);
      verifier.update(data);
      return verifier.verify(signature);
    } catch (SignatureException malformed) {
      return false;
    } catch (GeneralSecurityException failure) {
      throw refusal(failure);
    }
  }

  private Signature schemeFor(Key key) throws GeneralSecurityException {
    if (key instanceof EdECKey && digest.isEmpty()) {
      return Signature.getInstance("EdDSA");
    }
    String hash =
        digest.isEmpty() ? "SHA256" : digest.toUpperCase(Locale.ROOT).replace("2-2", "2/2");
    String scheme = key.getAlgorithm().equals("EC") ? "ECDSA" : key.getAlgorithm();
    boolean p1363 = concatenated && scheme.endsWith("DSA");
    return Signature.getInstance(hash + "with" + scheme + (p1363 ? "inP1363Format" : ""));
  }

  private static JsError refusal(GeneralSecurityException failure) {
    return new JsError(JsError.Type.ERROR, "Cannot use this key and hash: " + failure.getMessage())
        .with("code", "ERR_CRYPTO_OPERATION_FAILED");
  }
}
