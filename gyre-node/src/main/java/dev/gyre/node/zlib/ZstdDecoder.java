package dev.gyre.node.zlib;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;

/** Reads Zstandard, frame after frame, and stops at bytes that begin no frame. */
final class ZstdDecoder implements NativeCodec.State {
  private static final int WINDOW_LOG_MAX = 100;

  private final ZstdDecompressCtx context = new ZstdDecompressCtx();
  private boolean begun;
  private boolean inFrame;

  /** The code is left to engine.js, which has the names of the numbers. */
  static ZlibException describe(ZstdException failure) {
    int number = (int) Math.abs(failure.getErrorCode());
    return new ZlibException(String.valueOf(failure.getMessage()), "ZSTD_error", number);
  }

  @Override
  public boolean set(int parameter, int value) {
    try {
      return parameter == WINDOW_LOG_MAX && context.setLongMax(value) != null;
    } catch (ZstdException outOfBounds) {
      return false;
    }
  }

  @Override
  public boolean attach(byte[] dictionary) {
    try {
      context.loadDict(dictionary);
      return true;
    } catch (ZstdException corrupt) {
      return false;
    }
  }

  @Override
  public boolean run(ByteBuffer input, int length, ByteBuffer output, int flush)
      throws ZlibException {
    if (!inFrame && (length == 0 || (begun && !beginsFrame(input.get(input.position()))))) {
      return true;
    }
    try {
      begun = true;
      inFrame = !context.decompressByteBufferStream(output, input);
    } catch (ZstdException failure) {
      throw describe(failure);
    }
    if (inFrame && flush == NativeCodec.END && !input.hasRemaining() && output.hasRemaining()) {
      throw ZlibException.truncated();
    }
    return false;
  }

  /** The first byte of a frame's magic number, or of a skippable frame's. */
  private static boolean beginsFrame(byte first) {
    return first == 0x28 || (first & 0xf0) == 0x50;
  }

  @Override
  public void free() {
    context.close();
  }
}
