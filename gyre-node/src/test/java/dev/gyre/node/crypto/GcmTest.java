package dev.gyre.node.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Objects;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.junit.jupiter.api.Test;

class GcmTest {
  private final Random random = new Random(1);

  @Test
  void agreesWithTheJdkHoweverAMessageIsCut() throws GeneralSecurityException {
    for (int round = 0; round < 300; round++) {
      byte[] key = bytes(16 + 8 * random.nextInt(3));
      byte[] iv = bytes(random.nextBoolean() ? 12 : 1 + random.nextInt(128));
      byte[] associated = bytes(anyLength());
      byte[] message = bytes(anyLength());
      Cipher reference = Crypter.jdk("AES", "GCM", true, key, new GCMParameterSpec(128, iv));
      reference.updateAAD(associated);

      Crypter gcm = Gcm.start(true, key, iv);
      assertThat(gcm.associate(ByteBuffer.wrap(associated))).isTrue();
      ByteArrayOutputStream sealed = new ByteArrayOutputStream();
      while (sealed.size() < message.length) {
        int count = Math.min(message.length - sealed.size(), anyLength());
        sealed.writeBytes(gcm.update(ByteBuffer.wrap(message, sealed.size(), count)));
      }
      sealed.writeBytes(gcm.finish());
      sealed.writeBytes(Objects.requireNonNull(gcm.tag));

      assertThat(sealed.toByteArray()).isEqualTo(reference.doFinal(message));
    }
  }

  /** Often near a power of two, where the batches end. */
  private int anyLength() {
    int power = 1 << random.nextInt(17);
    return random.nextBoolean()
        ? random.nextInt(power)
        : Math.max(0, power + random.nextInt(-17, 18));
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
