package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Objects;
import org.bouncycastle.crypto.CipherParameters;

/**
 * Decrypts with PKCS #1 v1.5 without telling whether the padding was right, which would let an
 * attacker decrypt. Bad padding gives a message derived from the key and the ciphertext, as in the
 * IRTF's guidance on RSA and in OpenSSL. Nothing here branches on the decrypted block.
 */
final class ImplicitRejection {
  private ImplicitRejection() {}

  static byte[] decrypt(RsaKey key, CipherParameters half, byte[] ciphertext) {
    int size = key.size();
    if (size < 12) {
      throw Failure.KEY_SIZE_TOO_SMALL.error();
    }
    byte[] block = key.apply(half, ciphertext);
    BigInteger exponent = Objects.requireNonNull(key.secret()).getPrivateExponent();
    byte[] secret = Algorithm.SHA256.digest().digest(Bytes.of(exponent, size));
    byte[] seed = Algorithm.SHA256.mac(secret).digest(Bytes.of(Bytes.number(ciphertext), size));
    byte[] substitute = expand(seed, "message", size);

    int bound = size - 10;
    int substituteLength = 0;
    ByteBuffer lengths = ByteBuffer.wrap(expand(seed, "length", 256));
    while (lengths.hasRemaining()) {
      int length = lengths.getChar() & (2 * Integer.highestOneBit(bound) - 1);
      substituteLength = select((length - bound) >> 31, length, substituteLength);
    }

    int separator = 0;
    for (int i = size - 1; i >= 2; i--) {
      separator = select(isZero(block[i]), i, separator);
    }
    int good = isZero(block[0]) & isZero(block[1] ^ 2) & ((9 - separator) >> 31);
    for (int i = 0; i < size; i++) {
      block[i] = (byte) select(good, block[i], substitute[i]);
    }
    return Arrays.copyOfRange(block, select(good, separator + 1, size - substituteLength), size);
  }

  private static byte[] expand(byte[] seed, String label, int length) {
    MessageDigest mac = Algorithm.SHA256.mac(seed);
    ByteBuffer output = ByteBuffer.allocate(length);
    for (short counter = 0; output.hasRemaining(); counter++) {
      ByteBuffer input = ByteBuffer.allocate(label.length() + 4);
      input.putShort(counter).put(Bytes.of(label)).putShort((short) (length * 8));
      output.put(mac.digest(input.array()), 0, Math.min(32, output.remaining()));
    }
    return output.array();
  }

  private static int isZero(int value) {
    return ((value & 0xff) - 1) >> 31;
  }

  private static int select(int mask, int ifSet, int otherwise) {
    return (mask & ifSet) | (~mask & otherwise);
  }
}
