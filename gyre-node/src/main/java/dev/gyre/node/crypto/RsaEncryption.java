package dev.gyre.node.crypto;

import java.security.SecureRandom;
import org.bouncycastle.crypto.AsymmetricBlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.encodings.OAEPEncoding;
import org.bouncycastle.crypto.encodings.PKCS1Encoding;
import org.bouncycastle.crypto.engines.RSABlindedEngine;
import org.bouncycastle.crypto.params.ParametersWithRandom;

/**
 * Encryption with either half of an RSA key.
 *
 * @param padding one of Node's constants
 * @param hash the index of OAEP's hash
 */
@SuppressWarnings("ArrayRecordComponent")
record RsaEncryption(boolean encrypts, boolean withPrivate, int padding, int hash, byte[] label) {
  private static final int PKCS1 = 1;
  private static final int NONE = 3;
  private static final int OAEP = 4;

  byte[] apply(AsymmetricKey any, byte[] data, SecureRandom random) {
    if (!(any instanceof RsaKey key) || key.pss()) {
      throw Failure.OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE.error();
    }
    CipherParameters half =
        withPrivate
            ? key.privateParameters(random)
            : new ParametersWithRandom(key.publicParameters(), random);
    if (!encrypts && data.length > key.size()) {
      throw Failure.DATA_GREATER_THAN_MOD_LEN.error();
    } else if (padding == NONE) {
      if (encrypts && data.length != key.size()) {
        boolean small = data.length < key.size();
        throw (small ? Failure.DATA_TOO_SMALL_FOR_KEY_SIZE : Failure.DATA_TOO_LARGE_FOR_KEY_SIZE)
            .error();
      }
      return key.apply(half, data);
    } else if (padding == PKCS1 && withPrivate && !encrypts) {
      return ImplicitRejection.decrypt(key, half, data);
    } else if (padding == PKCS1) {
      return run(new PKCS1Encoding(new RSABlindedEngine()), half, data, Failure.INVALID_PADDING);
    } else if (padding == OAEP && withPrivate != encrypts) {
      Algorithm algorithm = Algorithm.ALL.get(hash);
      OAEPEncoding oaep =
          new OAEPEncoding(new RSABlindedEngine(), new BouncyDigest.Adapter(algorithm), label);
      return run(oaep, half, data, Failure.OAEP_DECODING_ERROR);
    }
    throw Failure.ILLEGAL_OR_UNSUPPORTED_PADDING_MODE.error();
  }

  private byte[] run(
      AsymmetricBlockCipher cipher, CipherParameters half, byte[] data, Failure bad) {
    return Failure.guard(
        () -> {
          cipher.init(encrypts, half);
          return cipher.processBlock(data, 0, data.length);
        },
        (encrypts ? Failure.DATA_TOO_LARGE_FOR_KEY_SIZE : bad)::error);
  }
}
