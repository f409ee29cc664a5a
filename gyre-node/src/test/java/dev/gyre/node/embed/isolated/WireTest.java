package dev.gyre.node.embed.isolated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What a child sends is read as data within limits, or refused. */
class WireTest {
  private static final Object VALUE =
      Arrays.asList(
          null, true, 1, 2L, -0.0, BigInteger.TEN, "é?", "€\ud83d", Map.of("a", List.of()));

  private static ByteBuffer payloadOf(Object value) {
    return Codec.encode(value, other -> List.of()).flip().position(Pipe.HEADER);
  }

  private static Object decode(ByteBuffer payload) {
    return Codec.decode(payload, 100_000, parts -> parts);
  }

  @Test
  void dataComesBackAsItWent() {
    assertThat(decode(payloadOf(VALUE))).isEqualTo(VALUE);
  }

  @Test
  void damagedFrameGivesDataOrAnExceptionAndNeverAnError() {
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      ByteBuffer payload = payloadOf(VALUE);
      payload.put(Pipe.HEADER + random.nextInt(payload.remaining()), (byte) random.nextInt());
      try {
        decode(payload);
      } catch (RuntimeException malformed) {
        refused++;
      }
    }

    assertThat(refused).isBetween(1000, 4999);
  }

  @Test
  void valueThatIsTooLargeOrDeepIsRefused() {
    Object deep = 0;
    for (int i = 0; i < 1200; i++) {
      deep = List.of(deep);
    }

    for (Object value : List.of(deep, Collections.nCopies(10_000, null))) {
      assertThatIllegalArgumentException().isThrownBy(() -> decode(payloadOf(value)));
    }
  }

  @Test
  void strayTextIsNoFrame() {
    byte[] text = "# A fatal error".getBytes(StandardCharsets.UTF_8);
    Pipe pipe =
        new Pipe(new ByteArrayInputStream(text), OutputStream.nullOutputStream(), 0, 1 << 26);

    assertThatThrownBy(pipe::receive).isInstanceOf(StreamCorruptedException.class);
  }
}
