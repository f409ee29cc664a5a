package dev.gyre.node.crypto;

import java.security.MessageDigest;
import java.util.Arrays;

/**
 * RFC 2104, over any of the hashes. Unlike the JDK's, it hashes the key once for all messages,
 * which halves the work of PBKDF2.
 */
final class Hmac extends MessageDigest {
  private final MessageDigest keyedInner;
  private final MessageDigest keyedOuter;
  private MessageDigest inner;

  private Hmac(Algorithm algorithm, byte[] key) {
    super("HMAC");
    keyedInner = keyed(algorithm, key, 0x36);
    keyedOuter = keyed(algorithm, key, 0x5c);
    inner = Algorithm.copy(keyedInner);
  }

  static MessageDigest create(Algorithm algorithm, byte[] key) {
    if (algorithm == Algorithm.SHAKE128 || algorithm == Algorithm.SHAKE256) {
      throw Failure.INVALID_DIGEST.error();
    }
    boolean fits = key.length <= algorithm.blockSize;
    return new Hmac(algorithm, fits ? key : algorithm.digest().digest(key));
  }

  private static MessageDigest keyed(Algorithm algorithm, byte[] key, int pad) {
    byte[] block = Arrays.copyOf(key, algorithm.blockSize);
    for (int i = 0; i < block.length; i++) {
      block[i] ^= (byte) pad;
    }
    MessageDigest digest = algorithm.digest();
    digest.update(block);
    return digest;
  }

  @Override
  protected void engineUpdate(byte input) {
    inner.update(input);
  }

  @Override
  protected void engineUpdate(byte[] input, int offset, int length) {
    inner.update(input, offset, length);
  }

  @Override
  protected byte[] engineDigest() {
    byte[] tag = Algorithm.copy(keyedOuter).digest(inner.digest());
    engineReset();
    return tag;
  }

  @Override
  protected void engineReset() {
    inner = Algorithm.copy(keyedInner);
  }
}
