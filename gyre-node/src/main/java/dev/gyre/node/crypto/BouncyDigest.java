package dev.gyre.node.crypto;

import java.security.MessageDigest;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.ExtendedDigest;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.Blake2sDigest;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.bouncycastle.crypto.digests.SM3Digest;
import org.bouncycastle.crypto.macs.KMAC;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Memoable;

/** A hash that the JDK lacks. */
final class BouncyDigest extends MessageDigest implements Cloneable {
  private final Digest state;

  private BouncyDigest(Digest state) {
    super(state.getAlgorithmName());
    this.state = state;
  }

  static MessageDigest create(Algorithm algorithm) {
    return new BouncyDigest(
        switch (algorithm) {
          case RIPEMD160 -> new RIPEMD160Digest();
          case BLAKE2B512 -> new Blake2bDigest(512);
          case BLAKE2S256 -> new Blake2sDigest(256);
          case SM3 -> new SM3Digest();
          case SHAKE128 -> new SHAKEDigest(128);
          case SHAKE256 -> new SHAKEDigest(256);
          default -> throw new IllegalArgumentException(algorithm.name());
        });
  }

  /** Ends a SHAKE, whose output is as long as one likes. */
  static byte[] squeeze(MessageDigest shake, int length) {
    byte[] output = new byte[length];
    ((SHAKEDigest) ((BouncyDigest) shake).state).doFinal(output, 0, length);
    return output;
  }

  static byte[] kmac(int strength, byte[] key, byte[] customization, byte[] data, int length) {
    KMAC kmac = new KMAC(strength, customization);
    kmac.init(new KeyParameter(key));
    kmac.update(data, 0, data.length);
    byte[] output = new byte[length];
    kmac.doFinal(output, 0, length);
    return output;
  }

  @Override
  protected void engineUpdate(byte input) {
    state.update(input);
  }

  @Override
  protected void engineUpdate(byte[] input, int offset, int length) {
    state.update(input, offset, length);
  }

  @Override
  protected byte[] engineDigest() {
    byte[] output = new byte[state.getDigestSize()];
    state.doFinal(output, 0);
    return output;
  }

  @Override
  protected void engineReset() {
    state.reset();
  }

  @Override
  public Object clone() {
    if (state instanceof Blake2bDigest blake) {
      return new BouncyDigest(new Blake2bDigest(blake));
    } else if (state instanceof Blake2sDigest blake) {
      return new BouncyDigest(new Blake2sDigest(blake));
    }
    return new BouncyDigest((Digest) ((Memoable) state).copy());
  }

  /** The other way round: one of the hashes, as Bouncy Castle's paddings and HMAC take it. */
  static final class Adapter implements ExtendedDigest, Memoable {
    private final Algorithm algorithm;
    private MessageDigest state;

    Adapter(Algorithm algorithm) {
      this(algorithm, algorithm.digest());
    }

    private Adapter(Algorithm algorithm, MessageDigest state) {
      this.algorithm = algorithm;
      this.state = state;
    }

    @Override
    public int getByteLength() {
      return algorithm.blockSize;
    }

    @Override
    public Memoable copy() {
      return new Adapter(algorithm, Algorithm.copy(state));
    }

    @Override
    public void reset(Memoable earlier) {
      state = Algorithm.copy(((Adapter) earlier).state);
    }

    @Override
    public String getAlgorithmName() {
      return state.getAlgorithm();
    }

    @Override
    public int getDigestSize() {
      return algorithm.size;
    }

    @Override
    public void update(byte input) {
      state.update(input);
    }

    @Override
    public void update(byte[] input, int offset, int length) {
      state.update(input, offset, length);
    }

    @Override
    public int doFinal(byte[] output, int offset) {
      System.arraycopy(state.digest(), 0, output, offset, algorithm.size);
      return algorithm.size;
    }

    @Override
    public void reset() {
      state.reset();
    }
  }
}
