package dev.gyre.node.crypto;

import dev.gyre.node.budget.Pace;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * Keys from secrets. The JDK's PBKDF2 takes only text for a password and refuses an empty salt, and
 * it has no HKDF before version 25.
 */
final class Derivation {
  private Derivation() {}

  /** RFC 8018. */
  static byte[] pbkdf2(Algorithm hash, byte[] secret, byte[] salt, int length, int iterations) {
    Pace.claim(length);
    MessageDigest mac = hash.mac(secret);
    byte[] key = new byte[length];
    for (int block = 0; (long) block * hash.size < length; block++) {
      byte[] link = ByteBuffer.allocate(salt.length + 4).put(salt).putInt(block + 1).array();
      int start = block * hash.size;
      for (int round = 0; round < iterations; round++) {
        if (round % 1024 == 0) {
          Pace.heed();
        }
        link = mac.digest(link);
        for (int i = 0; i < Math.min(hash.size, length - start); i++) {
          key[start + i] ^= link[i];
        }
      }
    }
    return key;
  }

  /** RFC 5869. */
  static byte[] hkdf(Algorithm hash, byte[] secret, byte[] salt, int length, byte[] info) {
    MessageDigest mac = hash.mac(hash.mac(salt).digest(secret));
    ByteBuffer key = ByteBuffer.allocate(length);
    byte[] block = new byte[0];
    for (int counter = 1; key.hasRemaining(); counter++) {
      mac.update(block);
      mac.update(info);
      mac.update((byte) counter);
      block = mac.digest();
      key.put(block, 0, Math.min(block.length, key.remaining()));
    }
    return key.array();
  }
}
