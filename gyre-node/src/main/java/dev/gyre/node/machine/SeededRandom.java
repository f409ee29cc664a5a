package dev.gyre.node.machine;

import dev.gyre.node.budget.Pace;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.SecureRandomSpi;

/**
 * Stretches a seed with SHA-512 over a counter. The JDK's generators either mix in the system's
 * entropy, and so cannot repeat, or keep only 160 bits.
 */
final class SeededRandom extends SecureRandom {
  private static final long serialVersionUID = 1;

  SeededRandom(byte[] seed) {
    super(new Generator(seed), null);
  }

  private static final class Generator extends SecureRandomSpi {
    private static final long serialVersionUID = 1;

    private byte[] state;
    private long counter;

    Generator(byte[] seed) {
      state = seed;
    }

    @Override
    protected void engineSetSeed(byte[] more) {
      state = next().digest(more);
    }

    @Override
    protected void engineNextBytes(byte[] bytes) {
      // The search for a key draws for each candidate, and can be stopped nowhere else.
      Pace.heed();
      for (int at = 0; at < bytes.length; at += 64) {
        System.arraycopy(next().digest(), 0, bytes, at, Math.min(64, bytes.length - at));
      }
    }

    @Override
    protected byte[] engineGenerateSeed(int count) {
      byte[] bytes = new byte[count];
      engineNextBytes(bytes);
      return bytes;
    }

    private MessageDigest next() {
      try {
        MessageDigest digest = MessageDigest.getInstance("SHA-512");
        digest.update(state);
        digest.update(ByteBuffer.allocate(8).putLong(counter++).array());
        return digest;
      } catch (NoSuchAlgorithmException missing) {
        throw new IllegalStateException(missing);
      }
    }
  }
}
