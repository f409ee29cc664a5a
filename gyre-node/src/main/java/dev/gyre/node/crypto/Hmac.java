package dev.gyre.node.crypto;

import java.security.MessageDigest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/**
 * Bouncy Castle's HMAC, over any of the hashes. Unlike the JDK's, it hashes the key once for all
 * messages, which halves the work of PBKDF2.
 */
final class Hmac extends MessageDigest {
  private final HMac mac;

  private Hmac(Algorithm algorithm, byte[] key) {
    super("HMAC");
    mac = new HMac(new BouncyDigest.Adapter(algorithm));
    mac.init(new KeyParameter(key));
  }

  static MessageDigest create(Algorithm algorithm, byte[] key) {
    if (algorithm == Algorithm.SHAKE128 || algorithm == Algorithm.SHAKE256) {
      throw Failure.INVALID_DIGEST.error();
    }
    return new Hmac(algorithm, key);
  }

  @Override
  protected void engineUpdate(byte input) {
    mac.update(input);
  }

  @Override
  protected void engineUpdate(byte[] input, int offset, int length) {
    mac.update(input, offset, length);
  }

  @Override
  protected byte[] engineDigest() {
    byte[] tag = new byte[mac.getMacSize()];
    mac.doFinal(tag, 0);
    return tag;
  }

  @Override
  protected void engineReset() {
    mac.reset();
  }
}
