package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** AES-GCM, of SP 800-38D. */
final class Gcm extends Authenticated {
  private final Ghash hash;
  private final byte[] mask;

  private Gcm(boolean encrypts, Counter stream, Ghash hash) {
    super(encrypts, stream, (1L << 36) - 32);
    this.hash = hash;
    mask = stream.update(ByteBuffer.allocate(16));
  }

  static Crypter start(boolean encrypts, byte[] key, byte[] iv) {
    byte[] first;
    if (iv.length == 12) {
      first = Arrays.copyOf(iv, 16);
      first[15] = 1;
    } else {
      Ghash hash = new Ghash(key);
      hash.update(ByteBuffer.wrap(Arrays.copyOf(iv, (iv.length + 15) / 16 * 16)));
      first = hash.finish(0, iv.length);
    }
    return new Gcm(encrypts, new Counter(key, first, 32), new Ghash(key));
  }

  @Override
  void absorb(ByteBuffer data) {
    hash.update(data);
  }

  @Override
  byte[] seal(long associatedLength, long length) {
    byte[] whole = hash.finish(associatedLength, length);
    for (int i = 0; i < whole.length; i++) {
      whole[i] ^= mask[i];
    }
    return whole;
  }
}
