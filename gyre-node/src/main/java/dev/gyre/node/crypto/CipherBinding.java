package dev.gyre.node.crypto;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Symmetric ciphers. JavaScript checks the lengths, and the order of the calls. */
@Binding("crypto/cipher")
public final class CipherBinding {
  private final Host host;

  public CipherBinding(Host host) {
    this.host = host;
  }

  record Info(
      String name, int nid, CipherSpec.Mode mode, int blockSize, int keyLength, int ivLength) {}

  @Js
  List<String> names() {
    return CipherSpec.ALL.stream()
        .flatMap(spec -> Stream.concat(Stream.of(spec.name()), spec.aliases().stream()))
        .sorted()
        .toList();
  }

  /** Throws for a cipher that is unknown. */
  @Js
  Info info(String name) {
    CipherSpec spec = CipherSpec.named(name);
    int blockSize =
        switch (spec.mode()) {
          case ECB, CBC, OCB -> spec.family().equals("AES") ? 16 : 8;
          case WRAP -> 8;
          default -> 1;
        };
    return new Info(
        spec.name(), spec.nid(), spec.mode(), blockSize, spec.keyLength(), spec.ivLength());
  }

  @Js
  Crypter start(String name, boolean encrypts, byte[] key, byte[] iv, int tagLength) {
    CipherSpec spec = CipherSpec.named(name);
    boolean draws = encrypts && spec.mode() == CipherSpec.Mode.WRAP && iv.length == 0;
    return spec.start(encrypts, key, iv, tagLength, draws ? host.entropy().secureRandom() : null);
  }

  /** Starts AES with a counter of so many bits. */
  @Js
  Crypter startCounter(byte[] key, byte[] block, int bits) {
    return new Counter(key, block, bits);
  }

  @Js
  byte[] update(Crypter crypter, ByteBuffer data) {
    if (data.remaining() > Integer.MAX_VALUE - 64) {
      throw Crypter.refused();
    }
    return crypter.update(data);
  }

  @Js
  byte[] finish(Crypter crypter) {
    return crypter.finish();
  }

  @Js
  void pad(Crypter crypter, boolean padded) {
    crypter.padded = padded;
  }

  @Js
  boolean associate(Crypter crypter, ByteBuffer data) {
    return crypter.associate(data);
  }

  @Js
  void expect(Crypter crypter, byte[] tag) {
    crypter.tag = tag;
  }

  @Js
  byte @Nullable [] tag(Crypter crypter, int length) {
    return crypter.tag == null ? null : Arrays.copyOf(crypter.tag, length);
  }

  /** Takes over a crypter for a whole message, whose ciphertext ends with a tag of some length. */
  @Js
  Job<byte[]> whole(Crypter crypter, boolean encrypts, byte[] data, int tagLength) {
    return host.job(
        encrypts ? "encrypt" : "decrypt",
        () -> {
          if (tagLength == 0) {
            return crypter.all(data);
          } else if (encrypts) {
            return Bytes.join(crypter.all(data), Objects.requireNonNull(tag(crypter, tagLength)));
          }
          crypter.tag = Arrays.copyOfRange(data, data.length - tagLength, data.length);
          return crypter.all(Arrays.copyOf(data, data.length - tagLength));
        });
  }
}
