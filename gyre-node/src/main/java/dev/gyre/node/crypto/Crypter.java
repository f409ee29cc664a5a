package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** One message on its way through a cipher. */
abstract class Crypter {
  /** Whether ECB and CBC use PKCS #7 padding. */
  boolean padded = true;

  /** The tag that a decrypted message must have, or that an encrypted one got when it finished. */
  byte @Nullable [] tag;

  /** Returns as much of the result as the mode allows. */
  abstract byte[] update(ByteBuffer data);

  /** Returns the rest of the result, or throws if the message is not whole or not authentic. */
  byte[] finish() {
    return Bytes.NONE;
  }

  /** Adds data that is authenticated but not encrypted. Returns false if that cannot be now. */
  boolean associate(ByteBuffer data) {
    return false;
  }

  final byte[] all(byte[] data) {
    byte[] most = update(ByteBuffer.wrap(data));
    byte[] rest = finish();
    return rest.length == 0 ? most : Bytes.join(most, rest);
  }

  static JsError notAuthentic() {
    return new JsError(JsError.Type.ERROR, "Unsupported state or unable to authenticate data");
  }

  static JsError refused() {
    return new JsError(JsError.Type.ERROR, "Trying to add data in unsupported state");
  }

  static Cipher jdk(
      String family,
      String mode,
      boolean encrypts,
      byte[] key,
      @Nullable AlgorithmParameterSpec iv) {
    try {
      Cipher cipher = Cipher.getInstance(family + "/" + mode + "/NoPadding");
      cipher.init(
          encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, new SecretKeySpec(key, family), iv);
      return cipher;
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  /**
   * Moves so many bytes through a cipher. It goes in slices, since the JDK's ciphers use the
   * processor's instructions only once they have been called often.
   */
  static void run(Cipher cipher, ByteBuffer input, int length, ByteBuffer output) {
    try {
      for (int left = length; left > 0; ) {
        int count = Math.min(left, 2048);
        cipher.update(input.slice(input.position(), count), output);
        input.position(input.position() + count);
        left -= count;
      }
    } catch (GeneralSecurityException shortOutput) {
      throw new IllegalStateException(shortOutput);
    }
  }
}
