package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * GCM's hash, which the JDK computes with the processor's help but does not offer by itself.
 *
 * <p>The hash of blocks c1..cn is c1·Hⁿ + ... + cn·H. The JDK's tag for a batch of associated data
 * and no message is (hash + lengths)·H + mask, so two known terms can be taken off it to leave
 * hash·H. That is the state kept here. Added to the second block of the next batch, it gets the
 * powers of H that it needs to continue the sum.
 */
final class Ghash {
  private static final int BATCH = 16 * 1024;

  /** Up to this many bytes, multiplying here is faster than starting the JDK's cipher. */
  private static final int SMALL = 128;

  private final byte[] key;
  private final Cipher aes;
  private final long[] h;
  private long[] state = new long[2];
  private ByteBuffer batch = ByteBuffer.allocate(SMALL);
  private @Nullable Cipher gmac;

  /** The JDK refuses to use a nonce twice running. The tags never leave this class. */
  private byte nonce;

  Ghash(byte[] key) {
    this.key = key;
    aes = Crypter.jdk("AES", "ECB", true, key, null);
    h = element(aes.update(new byte[16]), 0);
  }

  void update(ByteBuffer data) {
    if (data.remaining() > batch.remaining() && batch.capacity() < BATCH) {
      long needed = (long) batch.position() + data.remaining();
      batch = ByteBuffer.allocate((int) Math.min(BATCH, 2 * needed)).put(batch.flip());
    }
    while (data.hasRemaining()) {
      int count = Math.min(data.remaining(), batch.remaining());
      batch.put(data.slice(data.position(), count));
      data.position(data.position() + count);
      if (batch.position() == BATCH) {
        drain();
      }
    }
  }

  /** Ends the hash of whole blocks with the block of two lengths, which are in bytes. */
  byte[] finish(long first, long second) {
    drain();
    long[] hash = add(state, timesH(new long[] {8 * first, 8 * second}));
    return ByteBuffer.allocate(16).putLong(hash[0]).putLong(hash[1]).array();
  }

  private void drain() {
    int length = batch.position();
    if (length <= SMALL) {
      for (int at = 0; at < length; at += 16) {
        state = timesH(add(state, timesH(element(batch.array(), at))));
      }
    } else {
      batch.putLong(16, batch.getLong(16) ^ state[0]).putLong(24, batch.getLong(24) ^ state[1]);
      state = add(unmaskedTag(length), timesH(new long[] {8L * length, 0}));
    }
    batch.clear();
  }

  private long[] unmaskedTag(int length) {
    byte[] counter = new byte[16];
    counter[0] = nonce++;
    counter[15] = 1;
    try {
      gmac = gmac != null ? gmac : Cipher.getInstance("AES/GCM/NoPadding");
      GCMParameterSpec parameters = new GCMParameterSpec(128, counter, 0, 12);
      gmac.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), parameters);
      gmac.updateAAD(batch.array(), 0, length);
      return add(element(gmac.doFinal(), 0), element(aes.update(counter), 0));
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  /** Takes the same time for all values. */
  private long[] timesH(long[] x) {
    long high = 0;
    long low = 0;
    long shiftedHigh = h[0];
    long shiftedLow = h[1];
    for (int bit = 0; bit < 128; bit++) {
      long mask = (x[bit >> 6] << (bit & 63)) >> 63;
      high ^= shiftedHigh & mask;
      low ^= shiftedLow & mask;
      long reduction = -(shiftedLow & 1) & (0xe1L << 56);
      shiftedLow = (shiftedLow >>> 1) | (shiftedHigh << 63);
      shiftedHigh = (shiftedHigh >>> 1) ^ reduction;
    }
    return new long[] {high, low};
  }

  private static long[] add(long[] a, long[] b) {
    return new long[] {a[0] ^ b[0], a[1] ^ b[1]};
  }

  private static long[] element(byte[] bytes, int at) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return new long[] {buffer.getLong(at), buffer.getLong(at + 8)};
  }
}
