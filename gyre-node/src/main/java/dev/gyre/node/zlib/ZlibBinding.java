package dev.gyre.node.zlib;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Delivery;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Runs codecs a step at a time, on the loop's thread or on the pool. */
public final class ZlibBinding implements OldBinding {
  private static final Operation.Kind KIND =
      new Operation.Kind("zlib", null, false).touching(Footprint.NOTHING);

  /**
   * One call's worth of work. The result is the output and the count of bytes read, or an error.
   */
  private record Step(Codec codec, ByteBuffer input, int flush, int outputSize) {
    Step(Arguments args) {
      this(args.token(0, Codec.class), args.bytes(1), args.int32(2), args.int32(3));
    }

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

  public ZlibBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    exports.function(
        "compressor", args -> new Compressor(format(args), args.copyOfBytes(1), tuning(args)));
    exports.function(
        "decompressor", args -> new Decompressor(format(args), args.copyOfBytes(1), args.int32(2)));
    exports.function("step", args -> new Step(args).run());
    exports.action("stepLater", args -> submit(new Step(args), args.callback(4)));
    exports.action(
        "tune", args -> args.token(0, Compressor.class).tune(args.int32(1), args.int32(2)));
    exports.action("reset", args -> args.token(0, Codec.class).reset());
    exports.action("close", args -> args.token(0, Codec.class).close());
    exports.function("crc32", args -> crc32(args.bytes(0), args.int32(1)));
  }

  private static Format format(Arguments args) {
    return Format.valueOf(args.string(0));
  }

  private static Tuning tuning(Arguments args) {
    return new Tuning(args.int32(2), args.int32(3), args.int32(4), args.int32(5));
  }

  private void submit(Step step, Callback callback) {
    host.loop().submit(KIND, step::run, new Delivery(host, callback));
  }

  /**
   * CRC32 cannot start from a given value. So it is first fed the four bytes that lead to that
   * value, found by running the register backwards.
   */
  private static long crc32(ByteBuffer data, int initial) {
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
