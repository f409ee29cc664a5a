package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Objects;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.StreamCipher;
import org.bouncycastle.crypto.Wrapper;
import org.bouncycastle.crypto.engines.DESedeWrapEngine;
import org.bouncycastle.crypto.engines.RFC3394WrapEngine;
import org.bouncycastle.crypto.engines.RFC5649WrapEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.CCMBlockCipher;
import org.bouncycastle.crypto.modes.CFBBlockCipher;
import org.bouncycastle.crypto.modes.OCBBlockCipher;
import org.bouncycastle.crypto.modes.OFBBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.jspecify.annotations.Nullable;

/** The modes that the JDK lacks, or in which it holds bytes back. */
final class BouncyModes {
  private BouncyModes() {}

  static Crypter start(
      CipherSpec spec,
      boolean encrypts,
      byte[] key,
      byte[] iv,
      int tagLength,
      @Nullable SecureRandom random) {
    String family = spec.family();
    BlockCipher engine = new Engine(family);
    int bits = 8 * engine.getBlockSize();
    CipherParameters plain = new ParametersWithIV(new KeyParameter(key), iv);
    AEADParameters tagged = new AEADParameters(new KeyParameter(key), 8 * tagLength, iv);
    return switch (spec.mode()) {
      case CFB -> new Feedback(CFBBlockCipher.newInstance(engine, bits), encrypts, plain);
      case CFB8 -> new Feedback(CFBBlockCipher.newInstance(engine, 8), encrypts, plain);
      case OFB -> new Feedback(new OFBBlockCipher(engine, bits), encrypts, plain);
      case CCM -> new Ccm(CCMBlockCipher.newInstance(engine), encrypts, tagged);
      case OCB -> new Aead(new OCBBlockCipher(engine, new Engine(family)), encrypts, tagged);
      default -> {
        if (iv.length == 0) {
          CipherParameters alone = new KeyParameter(key);
          CipherParameters drawing = encrypts ? new ParametersWithRandom(alone, random) : alone;
          yield new Wrap(new DESedeWrapEngine(), encrypts, drawing, 8);
        }
        yield iv.length == 4
            ? new Wrap(new RFC5649WrapEngine(engine), encrypts, plain, 1)
            : new Wrap(new RFC3394WrapEngine(engine), encrypts, plain, 16);
      }
    };
  }

  /** The JDK's block cipher, which unlike Bouncy Castle's uses the processor's instructions. */
  private static final class Engine implements BlockCipher {
    private final String family;
    private @Nullable Cipher cipher;

    Engine(String family) {
      this.family = family;
    }

    @Override
    public void init(boolean encrypts, CipherParameters key) {
      cipher = Crypter.jdk(family, "ECB", encrypts, ((KeyParameter) key).getKey(), null);
    }

    @Override
    public String getAlgorithmName() {
      return family;
    }

    @Override
    public int getBlockSize() {
      return family.equals("AES") ? 16 : 8;
    }

    @Override
    public int processBlock(byte[] input, int from, byte[] output, int to) {
      return Failure.never(
          () -> Objects.requireNonNull(cipher).update(input, from, getBlockSize(), output, to));
    }

    @Override
    public void reset() {}
  }

  private static final class Feedback extends Crypter {
    private final StreamCipher cipher;

    Feedback(StreamCipher cipher, boolean encrypts, CipherParameters parameters) {
      this.cipher = cipher;
      cipher.init(encrypts, parameters);
    }

    @Override
    byte[] update(ByteBuffer data) {
      byte[] bytes = Bytes.of(data);
      cipher.processBytes(bytes, 0, bytes.length, bytes, 0);
      return bytes;
    }
  }

  /** Each update is one whole key. */
  private static final class Wrap extends Crypter {
    private final Wrapper wrapper;
    private final boolean encrypts;
    private final int shortest;

    Wrap(Wrapper wrapper, boolean encrypts, CipherParameters parameters, int shortest) {
      this.wrapper = wrapper;
      this.encrypts = encrypts;
      this.shortest = shortest;
      wrapper.init(encrypts, parameters);
    }

    @Override
    byte[] update(ByteBuffer data) {
      byte[] key = Bytes.of(data);
      if (key.length < shortest + (encrypts ? 0 : 8)) {
        throw refused();
      }
      return Failure.guard(
          () -> encrypts ? wrapper.wrap(key, 0, key.length) : wrapper.unwrap(key, 0, key.length),
          Crypter::refused);
    }
  }

  private static class Aead extends Crypter {
    final boolean encrypts;
    private final AEADCipher cipher;
    private final int tagLength;

    Aead(AEADCipher cipher, boolean encrypts, AEADParameters parameters) {
      this.cipher = cipher;
      this.encrypts = encrypts;
      tagLength = parameters.getMacSize() / 8;
      cipher.init(encrypts, parameters);
    }

    @Override
    boolean associate(ByteBuffer data) {
      byte[] bytes = Bytes.of(data);
      cipher.processAADBytes(bytes, 0, bytes.length);
      return true;
    }

    @Override
    byte[] update(ByteBuffer data) {
      byte[] input = Bytes.of(data);
      byte[] output = new byte[cipher.getUpdateOutputSize(input.length)];
      return Arrays.copyOf(output, cipher.processBytes(input, 0, input.length, output, 0));
    }

    /** Bouncy Castle has the tag follow the ciphertext. */
    @Override
    byte[] finish() {
      byte[] given = encrypts ? Bytes.NONE : tag;
      if (given == null) {
        throw notAuthentic();
      }
      byte[] output = new byte[cipher.getOutputSize(given.length)];
      int count = cipher.processBytes(given, 0, given.length, output, 0);
      int end = count + Failure.guard(() -> cipher.doFinal(output, count), Crypter::notAuthentic);
      if (encrypts) {
        tag = Arrays.copyOfRange(output, end - tagLength, end);
      }
      return Arrays.copyOf(output, encrypts ? end - tagLength : end);
    }
  }

  /** The message comes in one update, which gives nothing if it is not authentic. */
  private static final class Ccm extends Aead {
    private boolean updated;
    private boolean authentic;

    Ccm(AEADCipher cipher, boolean encrypts, AEADParameters parameters) {
      super(cipher, encrypts, parameters);
    }

    @Override
    boolean associate(ByteBuffer data) {
      return !updated && super.associate(data);
    }

    @Override
    byte[] update(ByteBuffer data) {
      if (updated) {
        throw refused();
      }
      updated = true;
      super.update(data);
      try {
        byte[] output = super.finish();
        authentic = true;
        return output;
      } catch (JsError toldAtTheEnd) {
        return Bytes.NONE;
      }
    }

    @Override
    byte[] finish() {
      if (!authentic) {
        throw encrypts ? Failure.TAG_NOT_SET.error() : notAuthentic();
      }
      return Bytes.NONE;
    }
  }
}
