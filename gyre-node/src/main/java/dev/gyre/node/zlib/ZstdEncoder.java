package dev.gyre.node.zlib;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd.ParamSwitch;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes Zstandard. */
final class ZstdEncoder implements NativeCodec.State {
  private static final List<ParamSwitch> SWITCHES =
      List.of(ParamSwitch.AUTO, ParamSwitch.ENABLE, ParamSwitch.DISABLE);
  private static final List<EndDirective> FLUSHES =
      List.of(EndDirective.CONTINUE, EndDirective.FLUSH, EndDirective.END);

  private final ZstdCompressCtx context = new ZstdCompressCtx();
  private final long pledgedSize;
  private boolean begun;
  private boolean ended;

  ZstdEncoder(long pledgedSize) {
    this.pledgedSize = pledgedSize;
  }

  /** The numbers are those of the ZSTD_c_ constants. */
  @Override
  public boolean set(int parameter, int value) {
    try {
      switch (parameter) {
        case 100 -> context.setLevel(value);
        case 101 -> context.setWindowLog(value);
        case 102 -> context.setHashLog(value);
        case 103 -> context.setChainLog(value);
        case 104 -> context.setSearchLog(value);
        case 105 -> context.setMinMatch(value);
        case 106 -> context.setTargetLength(value);
        case 107 -> context.setStrategy(value);
        case 160 -> context.setEnableLongDistanceMatching(SWITCHES.get(value));
        case 161, 162, 163, 164 ->
            throw NativeCodec.refusal("The ZSTD_c_ldm parameters are not supported by Gyre");
        case 200 -> context.setContentSize(value != 0);
        case 201 -> context.setChecksum(value != 0);
        case 202 -> context.setDictID(value != 0);
        case 400 -> context.setWorkers(value);
        case 401 -> context.setJobSize(value);
        case 402 -> context.setOverlapLog(value);
        default -> {
          return false;
        }
      }
      return true;
    } catch (ZstdException | IndexOutOfBoundsException outOfBounds) {
      return false;
    }
  }

  @Override
  public boolean attach(byte[] dictionary) {
    context.loadDict(dictionary);
    return true;
  }

  @Override
  public boolean run(ByteBuffer input, int length, ByteBuffer output, int flush)
      throws ZlibException {
    // Each further call would write an empty frame.
    if (ended && length == 0) {
      return true;
    }
    int limit = input.limit();
    try {
      if (!begun && pledgedSize >= 0) {
        context.setPledgedSrcSize(pledgedSize);
      }
      begun = true;
      input.limit(input.position() + length);
      boolean flushed = context.compressByteBufferStream(output, input, FLUSHES.get(flush));
      ended = flushed && flush == NativeCodec.END;
      return ended;
    } catch (ZstdException failure) {
      throw ZstdDecoder.describe(failure);
    } finally {
      input.limit(limit);
    }
  }

  @Override
  public void free() {
    context.close();
  }
}
