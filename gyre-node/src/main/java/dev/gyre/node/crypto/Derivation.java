package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import javax.crypto.Mac;

/**
 * Keys from secrets. The JDK's PBKDF2 takes only text for a password and refuses an empty salt, and
 * it has no HKDF before version 25.
 */
final class Derivation {
  private final Algorithm algorithm;
  private final byte[] secret;
  private final byte[] salt;
  private final int length;

  Derivation(Algorithm algorithm, byte[] secret, byte[] salt, int length) {
    this.algorithm = algorithm;
    this.secret = secret;
    this.salt = salt;
    this.length = length;
  }

  /** RFC 8018. */
  byte[] pbkdf2(int iterations) {
    Mac mac = algorithm.mac(secret);
    byte[] key = new byte[length];
    int size = mac.getMacLength();
    for (int block = 0; (long) block * size < length; block++) {
      byte[] link = ByteBuffer.allocate(salt.length + 4).put(salt).putInt(block + 1).array();
      int start = block * size;
      for (int round = 0; round < iterations; round++) {
        link = mac.doFinal(link);
        for (int i = 0; i < Math.min(size, length - start); i++) {
          key[start + i] ^= link[i];
        }
      }
    }
    return key;
  }

  /** RFC 5869. */
  byte[] hkdf(byte[] info) {
    Mac mac = algorithm.mac(algorithm.mac(salt).doFinal(secret));
    ByteBuffer key = ByteBuffer.allocate(length);
    byte[] block = new byte[0];
    for (int counter = 1; key.hasRemaining(); counter++) {
      mac.update(block);
      mac.update(info);
      mac.update((byte) counter);
      block = mac.doFinal();
      key.put(block, 0, Math.min(block.length, key.remaining()));
    }
    return key.array();
  }
}
