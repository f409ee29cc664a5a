package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bouncycastle.crypto.macs.Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;

/** ChaCha20-Poly1305, of RFC 8439. */
final class ChaChaPoly extends Authenticated {
  private final Poly1305 mac = new Poly1305();

  private ChaChaPoly(boolean encrypts, Counter stream) {
    super(encrypts, stream, (1L << 38) - 64);
    mac.init(new KeyParameter(stream.update(ByteBuffer.allocate(64)), 0, 32));
  }

  static Crypter start(boolean encrypts, byte[] key, byte[] nonce) {
    return new ChaChaPoly(encrypts, Counter.chacha(key, Bytes.join(new byte[4], nonce)));
  }

  @Override
  void absorb(ByteBuffer data) {
    byte[] bytes = Bytes.of(data);
    mac.update(bytes, 0, bytes.length);
  }

  @Override
  byte[] seal(long associatedLength, long length) {
    ByteBuffer lengths = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    absorb(lengths.putLong(associatedLength).putLong(length).flip());
    byte[] whole = new byte[16];
    mac.doFinal(whole, 0);
    return whole;
  }
}
