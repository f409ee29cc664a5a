package dev.gyre.node.zlib;

import dev.gyre.node.engine.realm.JsError;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A codec whose state is in a C library. It frees that state once, and never during a step, which
 * may take seconds: the loop does not wait for one.
 */
final class NativeCodec implements Codec {
  /** The library's side of one stream. */
  interface State {
    /** Returns whether the parameter and its value are valid. */
    boolean set(int parameter, int value);

    /** Returns whether it took the dictionary. */
    boolean attach(byte[] dictionary);

    /** Works on the next {@code length} bytes of input. Returns whether the data has ended. */
    boolean run(ByteBuffer input, int length, ByteBuffer output, int flush) throws ZlibException;

    void free();
  }

  enum Library {
    BROTLI,
    ZSTD
  }

  record Parameter(int key, int value) {}

  /** A negative {@code pledgedSize} says that the size is not known. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Settings(
      Library library,
      boolean compresses,
      List<Parameter> parameters,
      byte[] dictionary,
      long pledgedSize) {}

  /** The flush modes that both libraries have. */
  static final int CONTINUE = 0;

  static final int END = 2;

  /** How much input is given at a time. Brotli's metadata, which has mode 3, cannot be split. */
  private static final int SLICE = 1 << 17;

  private static final Cleaner CLEANER = Cleaner.create();

  private final ReentrantLock stepping = new ReentrantLock();
  private final Settings settings;
  private State state;
  private Cleaner.Cleanable freeing;
  private volatile boolean closed;

  NativeCodec(Settings settings) {
    this.settings = settings;
    state = open(settings);
    freeing = CLEANER.register(this, state::free);
  }

  private static State open(Settings settings) {
    boolean brotli = settings.library == Library.BROTLI;
    State state;
    try {
      state =
          brotli
              ? new BrotliState(settings.compresses)
              : settings.compresses ? new ZstdEncoder(settings.pledgedSize) : new ZstdDecoder();
    } catch (LinkageError unloadable) {
      Throwable cause = unloadable.getCause() == null ? unloadable : unloadable.getCause();
      throw refusal(
          "Cannot load the native library of %s. %s"
              .formatted(brotli ? "Brotli" : "zstd", cause.getMessage()));
    }
    try {
      if (!settings.parameters.stream().allMatch(each -> state.set(each.key, each.value))) {
        throw refusal(brotli ? "Initialization failed" : "Setting parameter failed");
      } else if (settings.dictionary.length > 0 && !state.attach(settings.dictionary)) {
        throw refusal("Failed to load dictionary");
      }
      return state;
    } catch (JsError refused) {
      state.free();
      throw refused;
    }
  }

  /** What a trace calls a step. */
  String label() {
    return settings.library == Library.BROTLI ? "brotli" : "zstd";
  }

  static JsError refusal(String message) {
    return new JsError(JsError.Type.ERROR, message).with("code", "ERR_ZLIB_INITIALIZATION_FAILED");
  }

  @Override
  public void step(ByteBuffer input, ByteBuffer output, int flush) throws ZlibException {
    stepping.lock();
    try {
      for (boolean more = true; more && !closed; ) {
        boolean last = input.remaining() <= SLICE || flush > END;
        int length = last ? input.remaining() : SLICE;
        boolean ended = state.run(input, length, output, last ? flush : CONTINUE);
        more = !ended && input.hasRemaining() && output.hasRemaining();
      }
    } finally {
      stepping.unlock();
      freeIfClosed();
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void reset() {
    State fresh = open(settings);
    stepping.lock();
    try {
      freeing.clean();
      state = fresh;
      freeing = CLEANER.register(this, fresh::free);
    } finally {
      stepping.unlock();
    }
  }

  @Override
  public void close() {
    closed = true;
    freeIfClosed();
  }

  private void freeIfClosed() {
    if (closed && stepping.tryLock()) {
      try {
        freeing.clean();
      } finally {
        stepping.unlock();
      }
    }
  }
}
