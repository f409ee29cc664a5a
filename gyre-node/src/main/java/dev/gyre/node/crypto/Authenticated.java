package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * A stream cipher with a tag over its ciphertext, as GCM and ChaCha20-Poly1305 both are. The JDK's
 * versions of them hold a whole message back while they decrypt, and end at 2 GB.
 */
abstract class Authenticated extends Crypter {
  private static final int BLOCK = 16;

  private final boolean encrypts;
  private final Crypter stream;
  private final long maxLength;
  private long associatedLength;
  private long length;

  Authenticated(boolean encrypts, Crypter stream, long maxLength) {
    this.encrypts = encrypts;
    this.stream = stream;
    this.maxLength = maxLength;
  }

  abstract void absorb(ByteBuffer data);

  /** Returns the whole tag. What was absorbed ends at a block's boundary. */
  abstract byte[] seal(long associatedLength, long length);

  @Override
  final boolean associate(ByteBuffer data) {
    if (length > 0) {
      return false;
    }
    associatedLength += data.remaining();
    absorb(data);
    return true;
  }

  @Override
  final byte[] update(ByteBuffer data) {
    if (length + data.remaining() > maxLength) {
      throw refused();
    } else if (length == 0 && data.hasRemaining()) {
      align(associatedLength);
    }
    length += data.remaining();
    // Another thread may change shared memory, and what is decrypted must be what was checked.
    ByteBuffer input = data.isDirect() ? ByteBuffer.wrap(Bytes.of(data)) : data;
    byte[] output = stream.update(input.duplicate());
    absorb(encrypts ? ByteBuffer.wrap(output) : input);
    return output;
  }

  @Override
  final byte[] finish() {
    align(length == 0 ? associatedLength : length);
    byte[] whole = seal(associatedLength, length);
    if (encrypts) {
      tag = whole;
    } else if (tag == null
        || tag.length == 0
        || !MessageDigest.isEqual(Arrays.copyOf(whole, tag.length), tag)) {
      throw notAuthentic();
    }
    return Bytes.NONE;
  }

  private void align(long count) {
    absorb(ByteBuffer.allocate((int) (-count & (BLOCK - 1))));
  }
}
