package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.crypto.Cipher;

/** ECB or CBC. The padding is done here, as a program may turn it off at any time. */
final class Padded extends Crypter {
  private final boolean encrypts;
  private final Cipher cipher;
  private final int blockSize;

  /** Less than a block, or a whole one that may prove to be the padding. */
  private final ByteBuffer held;

  Padded(boolean encrypts, Cipher cipher) {
    this.encrypts = encrypts;
    this.cipher = cipher;
    blockSize = cipher.getBlockSize();
    held = ByteBuffer.allocate(blockSize);
  }

  @Override
  byte[] update(ByteBuffer data) {
    int total = held.position() + data.remaining();
    int ready = Math.max(0, total - (padded && !encrypts ? 1 : 0)) / blockSize * blockSize;
    ByteBuffer output = ByteBuffer.allocate(ready);
    if (ready > 0 && held.position() > 0) {
      while (held.hasRemaining()) {
        held.put(data.get());
      }
      run(cipher, held.flip(), blockSize, output);
      held.clear();
    }
    run(cipher, data, output.remaining(), output);
    held.put(data);
    return output.array();
  }

  @Override
  byte[] finish() {
    byte padding = (byte) held.remaining();
    while (padded && encrypts && held.hasRemaining()) {
      held.put(padding);
    }
    if (!padded && held.position() == 0) {
      return Bytes.NONE;
    } else if (held.hasRemaining()) {
      throw Failure.WRONG_FINAL_BLOCK_LENGTH.error();
    }
    byte[] block = cipher.update(held.array());
    return padded && !encrypts ? unpad(block) : block;
  }

  private static byte[] unpad(byte[] block) {
    int count = block[block.length - 1] & 0xff;
    int wrong = ((count - 1) | (block.length - count)) >> 31;
    for (int i = 0; i < block.length; i++) {
      wrong |= ((i - count) >> 31) & ((block[block.length - 1 - i] & 0xff) ^ count);
    }
    if (wrong != 0) {
      throw Failure.BAD_DECRYPT.error();
    }
    return Arrays.copyOf(block, block.length - count);
  }
}
