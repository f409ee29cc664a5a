package dev.gyre.node.zlib;

import dev.gyre.os.Brotli;
import java.nio.ByteBuffer;

/** Brotli, in either direction. */
final class BrotliState implements NativeCodec.State {
  private static final int SIZE_HINT = 5;

  private final boolean compresses;
  private final Brotli brotli;
  private boolean hinted;

  BrotliState(boolean compresses) {
    this.compresses = compresses;
    brotli = new Brotli(compresses);
  }

  @Override
  public boolean set(int parameter, int value) {
    hinted |= parameter == SIZE_HINT;
    return brotli.set(parameter, value);
  }

  @Override
  public boolean attach(byte[] dictionary) {
    return brotli.attach(dictionary);
  }

  @Override
  public boolean run(ByteBuffer input, int length, ByteBuffer output, int flush)
      throws ZlibException {
    // The encoder picks its methods by the size of its first input, of which it gets only a slice.
    if (compresses && !hinted && length < input.remaining()) {
      set(SIZE_HINT, input.remaining());
    }
    Brotli.Result result = brotli.run(input, length, output, flush);
    if (result == Brotli.Result.ERROR) {
      throw compresses
          ? new ZlibException("Compression failed", "ERR_BROTLI_COMPRESSION_FAILED", -1)
          : new ZlibException(
              "Decompression failed", "ERR_" + brotli.errorName(), brotli.errorCode());
    } else if (result == Brotli.Result.NEEDS_INPUT
        && flush == NativeCodec.END
        && output.hasRemaining()) {
      throw ZlibException.truncated();
    }
    return !compresses && result == Brotli.Result.SUCCESS;
  }

  @Override
  public void free() {
    brotli.free();
  }
}
