package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.IvParameterSpec;

/** A stream cipher whose counter may wrap: AES in counter mode, or ChaCha20. */
final class Counter extends Crypter {
  private final Supplier<Cipher> afterWrap;
  private Cipher cipher;
  private long untilWrap;

  /** Counts in the last so many bits of the block. */
  Counter(byte[] key, byte[] block, int bits) {
    BigInteger whole = Bytes.number(block);
    BigInteger wrapped = whole.shiftRight(bits).shiftLeft(bits);
    BigInteger blocks = wrapped.add(BigInteger.ONE.shiftLeft(bits)).subtract(whole);
    untilWrap = blocks.bitLength() < 59 ? 16 * blocks.longValue() : Long.MAX_VALUE;
    cipher = jdk("AES", "CTR", true, key, new IvParameterSpec(block));
    afterWrap = () -> jdk("AES", "CTR", true, key, new IvParameterSpec(Bytes.of(wrapped, 16)));
  }

  private Counter(Cipher cipher, long untilWrap, Supplier<Cipher> afterWrap) {
    this.cipher = cipher;
    this.untilWrap = untilWrap;
    this.afterWrap = afterWrap;
  }

  /** The IV is a little-endian counter and then the nonce, into which the counter carries. */
  static Counter chacha(byte[] key, byte[] iv) {
    ByteBuffer words = ByteBuffer.wrap(iv.clone()).order(ByteOrder.LITTLE_ENDIAN);
    Supplier<Cipher> start =
        () -> {
          byte[] nonce = Arrays.copyOfRange(words.array(), 4, 16);
          var parameters = new ChaCha20ParameterSpec(nonce, words.getInt(0));
          words.putLong(0, (words.getLong(0) | 0xffffffffL) + 1);
          return jdk("ChaCha20", "None", true, key, parameters);
        };
    long blocks = (1L << 32) - Integer.toUnsignedLong(words.getInt(0));
    return new Counter(start.get(), 64 * blocks, start);
  }

  @Override
  byte[] update(ByteBuffer data) {
    ByteBuffer output = ByteBuffer.allocate(data.remaining());
    if (data.remaining() > untilWrap) {
      run(cipher, data, (int) untilWrap, output);
      cipher = afterWrap.get();
      // A second wrap would repeat the stream, and the callers' limits on length rule it out.
      untilWrap = Long.MAX_VALUE;
    }
    untilWrap -= data.remaining();
    run(cipher, data, data.remaining(), output);
    return output.array();
  }
}
