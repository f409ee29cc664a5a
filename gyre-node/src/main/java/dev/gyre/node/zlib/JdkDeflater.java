package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.util.zip.Deflater;

/** Deflates with the JDK's zlib. */
final class JdkDeflater implements RawDeflater {
  private static final byte[] NOTHING = {};

  private final Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
  private boolean retune;

  JdkDeflater(Tuning tuning, byte[] dictionary) {
    if (dictionary.length > 0) {
      deflater.setDictionary(dictionary);
    }
    tune(tuning);
  }

  private void tune(Tuning tuning) {
    deflater.setLevel(tuning.level());
    deflater.setStrategy(tuning.strategy());
    retune = true;
  }

  @Override
  public boolean deflate(ByteBuffer input, ByteBuffer output, int flush) {
    if (retune) {
      // The JDK applies a change in a call of its own, which would compress input the old way.
      retune = false;
      deflater.setInput(NOTHING);
      deflater.deflate(output);
    }
    deflater.setInput(input);
    if (flush == Codec.FINISH) {
      deflater.finish();
    }
    deflater.deflate(
        output,
        switch (flush) {
          case NO_FLUSH, Codec.FINISH -> Deflater.NO_FLUSH;
          case FULL_FLUSH -> Deflater.FULL_FLUSH;
          default -> Deflater.SYNC_FLUSH;
        });
    return deflater.finished();
  }

  @Override
  public RawDeflater tuned(Tuning tuning) {
    if (tuning.suitsJdk()) {
      tune(tuning);
      return this;
    }
    close();
    return new TunedDeflater(tuning, NOTHING);
  }

  @Override
  public void close() {
    deflater.end();
  }
}
