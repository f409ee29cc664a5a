package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;

/** AES-XTS, of IEEE 1619. Each update is one sector, under the same tweak. */
final class Xts extends Crypter {
  private final boolean encrypts;
  private final Cipher cipher;
  private final byte[] firstTweak;

  Xts(boolean encrypts, byte[] key, byte[] iv) {
    byte[] dataKey = Arrays.copyOf(key, key.length / 2);
    byte[] tweakKey = Arrays.copyOfRange(key, key.length / 2, key.length);
    if (encrypts && MessageDigest.isEqual(dataKey, tweakKey)) {
      throw Failure.XTS_DUPLICATED_KEYS.error();
    }
    this.encrypts = encrypts;
    cipher = jdk("AES", "ECB", encrypts, dataKey, null);
    firstTweak = jdk("AES", "ECB", true, tweakKey, null).update(iv);
  }

  @Override
  byte[] update(ByteBuffer data) {
    if (data.remaining() < 16 || data.remaining() > 16 << 20) {
      throw refused();
    }
    byte[] sector = Bytes.of(data);
    int tail = sector.length % 16;
    int last = sector.length - tail - 16;
    byte[] tweak = firstTweak;
    for (int at = 0; at < last; at += 16, tweak = doubled(tweak)) {
      block(sector, at, tweak);
    }
    // A partial block steals the end of the one before it, which then goes through again.
    block(sector, last, tail == 0 || encrypts ? tweak : doubled(tweak));
    if (tail > 0) {
      byte[] partial = Arrays.copyOfRange(sector, last + 16, sector.length);
      System.arraycopy(sector, last, sector, last + 16, tail);
      System.arraycopy(partial, 0, sector, last, tail);
      block(sector, last, encrypts ? doubled(tweak) : tweak);
    }
    return sector;
  }

  private void block(byte[] sector, int at, byte[] tweak) {
    for (int i = 0; i < 16; i++) {
      sector[at + i] ^= tweak[i];
    }
    byte[] result = cipher.update(sector, at, 16);
    for (int i = 0; i < 16; i++) {
      sector[at + i] = (byte) (result[i] ^ tweak[i]);
    }
  }

  private static byte[] doubled(byte[] tweak) {
    byte[] next = new byte[16];
    next[0] = (byte) ((tweak[0] << 1) ^ ((tweak[15] >> 7) & 0x87));
    for (int i = 1; i < 16; i++) {
      next[i] = (byte) ((tweak[i] << 1) | ((tweak[i - 1] >> 7) & 1));
    }
    return next;
  }
}
