package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Objects;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.engines.RSABlindedEngine;
import org.bouncycastle.crypto.generators.MGF1BytesGenerator;
import org.bouncycastle.crypto.params.MGFParameters;
import org.bouncycastle.crypto.signers.PSSSigner;
import org.jspecify.annotations.Nullable;

/** A signature with PKCS #1 v1.5 or PSS. */
final class RsaSignature {
  private static final int PKCS1 = 1;
  private static final int PSS = 6;
  private static final int SALT_AS_DIGEST = -1;

  private final RsaKey key;
  private final boolean pss;
  private final Algorithm hash;
  private final Algorithm maskHash;
  private final byte[] digest;

  /** Negative for the longest that fits when signing, and for any when checking. */
  private final int saltLength;

  RsaSignature(RsaKey key, Signing signing) {
    this.key = key;
    int padding = Objects.requireNonNullElse(signing.padding(), key.pss() ? PSS : PKCS1);
    pss = padding == PSS;
    if (!pss && (key.pss() || padding != PKCS1)) {
      throw Failure.ILLEGAL_OR_UNSUPPORTED_PADDING_MODE.error();
    }
    RsaKey.Limits limits = key.limits();
    hash = signing.hash(limits == null ? Algorithm.SHA256 : limits.hash());
    maskHash = limits == null ? hash : limits.maskHash();
    int salt =
        Objects.requireNonNullElse(signing.saltLength(), limits == null ? -2 : limits.saltLength());
    saltLength = salt == SALT_AS_DIGEST ? hash.size : salt;
    if (limits != null && saltLength >= 0 && saltLength < limits.saltLength()) {
      throw Failure.PSS_SALTLEN_TOO_SMALL.error();
    } else if (hash.oid == null || (limits != null && hash != limits.hash())) {
      throw Failure.DIGEST_NOT_ALLOWED.error();
    }
    digest = signing.digest(hash);
  }

  byte[] make(SecureRandom random) {
    if (!pss) {
      byte[] block = block();
      if (block == null) {
        throw Failure.DIGEST_TOO_BIG_FOR_RSA_KEY.error();
      }
      return key.apply(key.privateParameters(random), block);
    } else if (Math.max(0, saltLength) > longestSalt()) {
      throw Failure.DATA_TOO_LARGE_FOR_KEY_SIZE.error();
    }
    int salt = saltLength < 0 ? longestSalt() : saltLength;
    return Failure.guard(
        () -> signer(true, key.privateParameters(random), salt).generateSignature(),
        Failure.DATA_TOO_LARGE_FOR_MODULUS::error);
  }

  boolean check(byte[] signature) {
    try {
      CipherParameters half = key.publicParameters();
      if (signature.length != key.size()) {
        return false;
      } else if (!pss) {
        return MessageDigest.isEqual(key.apply(half, signature), block());
      }
      int salt = saltLength < 0 ? saltIn(key.apply(half, signature)) : saltLength;
      RsaKey.Limits limits = key.limits();
      return salt >= (limits == null ? 0 : limits.saltLength())
          && salt <= longestSalt()
          && signer(false, half, salt).verifySignature(signature);
    } catch (JsError outOfRange) {
      return false;
    }
  }

  private byte @Nullable [] block() {
    return key.padded(Der.encode(new DigestInfo(RsaKey.identify(hash), digest)));
  }

  private int longestSalt() {
    return (key.modulus().bitLength() + 6) / 8 - hash.size - 2;
  }

  /**
   * Returns the length of salt that an encoded message claims. The signer then checks the claim.
   */
  private int saltIn(byte[] encoded) {
    if (longestSalt() < 0) {
      return -1;
    }
    int end = encoded.length - hash.size - 1;
    byte[] mask = new byte[longestSalt() + 1];
    MGF1BytesGenerator generator = new MGF1BytesGenerator(new BouncyDigest.Adapter(maskHash));
    generator.init(new MGFParameters(encoded, end, hash.size));
    generator.generateBytes(mask, 0, mask.length);
    mask[0] &= (byte) (0xff >> (-(key.modulus().bitLength() - 1) & 7));
    int mismatch = Arrays.mismatch(mask, 0, mask.length, encoded, end - mask.length, end);
    return mismatch < 0 ? -1 : mask.length - mismatch - 1;
  }

  private PSSSigner signer(boolean signs, CipherParameters half, int salt) {
    PSSSigner signer =
        PSSSigner.createRawSigner(
            new RSABlindedEngine(),
            new BouncyDigest.Adapter(hash),
            new BouncyDigest.Adapter(maskHash),
            salt,
            PSSSigner.TRAILER_IMPLICIT);
    signer.init(signs, half);
    signer.update(digest, 0, digest.length);
    return signer;
  }
}
