package dev.gyre.node.zlib;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Runs codecs a step at a time, on the loop's thread or on the pool. */
@Binding("zlib")
final class ZlibBinding {
  /**
   * One call's worth of work. The result is the output and the count of bytes read, or an error.
   */
  private record Step(Codec codec, ByteBuffer input, int flush, int outputSize) {
    Object run() {
      ByteBuffer output = ByteBuffer.allocate(outputSize);
      try {
        codec.step(input, output, flush);
      } catch (ZlibException failure) {
        return failure.toJs();
      }
      byte[] all = output.array();
      return List.of(
          output.hasRemaining() ? Arrays.copyOf(all, output.position()) : all, input.position());
    }
  }

  private final Host host;

  ZlibBinding(Host host) {
    this.host = host;
  }

  @Js
  static Compressor compressor(Format format, byte[] dictionary, Tuning tuning) {
    return new Compressor(format, dictionary, tuning);
  }

  @Js
  static Decompressor decompressor(Format format, byte[] dictionary, int windowBits) {
    return new Decompressor(format, dictionary, windowBits);
  }

  @Js
  static NativeCodec openNative(NativeCodec.Settings settings) {
    return new NativeCodec(settings);
  }

  @Js
  Job<@Ts("ZlibResult") Object> step(Codec codec, ByteBuffer input, int flush, int outputSize) {
    String label = codec instanceof NativeCodec library ? library.label() : "zlib";
    return host.job(label, new Step(codec, input, flush, outputSize)::run);
  }

  @Js
  static void tune(Codec compressor, int level, int strategy) {
    ((Compressor) compressor).tune(level, strategy);
  }

  @Js
  static void reset(Codec codec) {
    codec.reset();
  }

  @Js
  static void close(Codec codec) {
    codec.close();
  }

  /**
   * CRC32 cannot start from a given value. So it is first fed the four bytes that lead to that
   * value, found by running the register backwards.
   */
  @Js
  static long crc32(ByteBuffer data, int initial) {
    int register = ~initial;
    for (int bit = 0; bit < 32; bit++) {
      register = register < 0 ? ((register ^ 0xEDB88320) << 1) | 1 : register << 1;
    }
    CRC32 checksum = new CRC32();
    checksum.update(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, ~register));
    checksum.update(data);
    return checksum.getValue();
  }
}
