package dev.gyre.os;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One of Brotli's encoders or decoders, in the C library that brotli4j ships. That project's Java
 * API hides most parameters, the error codes, and how much input was read. One thread at a time may
 * use it, and none after {@link #free}.
 */
public final class Brotli {
  /** How a run ended. An encoder's is only ever one of the first two. */
  public enum Result {
    ERROR,
    SUCCESS,
    NEEDS_INPUT,
    NEEDS_OUTPUT
  }

  /** The C functions. A long stands for a pointer or a size. */
  private static final class C {
    static native long BrotliEncoderCreateInstance(long allocate, long free, long opaque);

    static native int BrotliEncoderSetParameter(long state, int parameter, int value);

    static native long BrotliEncoderPrepareDictionary(
        int type, long size, long data, int quality, long allocate, long free, long opaque);

    static native int BrotliEncoderAttachPreparedDictionary(long state, long dictionary);

    static native int BrotliEncoderCompressStream(
        long state, int operation, long[] left, long[] in, long[] room, long[] out, long total);

    static native void BrotliEncoderDestroyPreparedDictionary(long dictionary);

    static native void BrotliEncoderDestroyInstance(long state);

    static native long BrotliDecoderCreateInstance(long allocate, long free, long opaque);

    static native int BrotliDecoderSetParameter(long state, int parameter, int value);

    static native int BrotliDecoderAttachDictionary(long state, int type, long size, long data);

    static native int BrotliDecoderDecompressStream(
        long state, long[] left, long[] in, long[] room, long[] out, long total);

    static native int BrotliDecoderGetErrorCode(long state);

    static native String BrotliDecoderErrorString(int code);

    static native void BrotliDecoderDestroyInstance(long state);
  }

  private static final int RAW_DICTIONARY = 0;
  private static final int BEST_QUALITY = 11;
  private static boolean loaded;

  private final boolean encodes;
  private final long state;
  private long dictionary;
  private long prepared;

  /**
   * Loads the library on first use.
   *
   * @throws UnsatisfiedLinkError if it cannot be loaded
   */
  public Brotli(boolean encodes) {
    load();
    this.encodes = encodes;
    state =
        allocated(
            encodes
                ? C.BrotliEncoderCreateInstance(0, 0, 0)
                : C.BrotliDecoderCreateInstance(0, 0, 0));
  }

  private static synchronized void load() {
    if (loaded) {
      return;
    }
    String system = Platform.isMac() ? "osx" : Platform.isWindows() ? "windows" : "linux";
    String platform = system + "-" + Platform.ARCH.replace('-', '_');
    String resource = "lib/" + platform + "/" + System.mapLibraryName("brotli");
    try (InputStream packed = Brotli.class.getClassLoader().getResourceAsStream(resource)) {
      if (packed == null) {
        throw new UnsatisfiedLinkError(
            "Add com.aayushatharva.brotli4j:native-" + platform + " to the class path.");
      }
      Path file = Files.createTempFile("gyre-", System.mapLibraryName("brotli"));
      try {
        Files.write(file, packed.readAllBytes());
        Native.register(C.class, NativeLibrary.getInstance(file.toString()));
      } finally {
        file.toFile().delete();
      }
    } catch (IOException failure) {
      throw new UnsatisfiedLinkError("It cannot be unpacked into java.io.tmpdir: " + failure);
    }
    loaded = true;
  }

  /** Returns whether the parameter and its value are valid. */
  public boolean set(int parameter, int value) {
    return (encodes
            ? C.BrotliEncoderSetParameter(state, parameter, value)
            : C.BrotliDecoderSetParameter(state, parameter, value))
        != 0;
  }

  /** Gives it a dictionary, once. Returns whether it took it. */
  public boolean attach(byte[] bytes) {
    dictionary = allocated(Native.malloc(bytes.length));
    new Pointer(dictionary).write(0, bytes, 0, bytes.length);
    if (!encodes) {
      return C.BrotliDecoderAttachDictionary(state, RAW_DICTIONARY, bytes.length, dictionary) != 0;
    }
    prepared =
        C.BrotliEncoderPrepareDictionary(
            RAW_DICTIONARY, bytes.length, dictionary, BEST_QUALITY, 0, 0, 0);
    return prepared != 0 && C.BrotliEncoderAttachPreparedDictionary(state, prepared) != 0;
  }

  /**
   * Works on the next {@code length} bytes of the input, and moves both buffers on.
   *
   * @param operation one of the encoder's
   */
  public Result run(ByteBuffer input, int length, ByteBuffer output, int operation) {
    int size = output.remaining();
    long memory = allocated(Native.malloc(1L + length + size));
    try {
      ByteBuffer staged = new Pointer(memory).getByteBuffer(0, (long) length + size);
      staged.put(0, input, input.position(), length);
      long[] left = {length};
      long[] room = {size};
      long[] in = {memory};
      long[] out = {memory + length};
      int result =
          encodes
              ? C.BrotliEncoderCompressStream(state, operation, left, in, room, out, 0)
              : C.BrotliDecoderDecompressStream(state, left, in, room, out, 0);
      input.position(input.position() + length - (int) left[0]);
      output.put(staged.slice(length, size - (int) room[0]));
      return Result.values()[result];
    } finally {
      Native.free(memory);
    }
  }

  /** Why a decoder failed. */
  public int errorCode() {
    return C.BrotliDecoderGetErrorCode(state);
  }

  /** The same as a name, such as {@code _ERROR_FORMAT_PADDING_1}. */
  public String errorName() {
    return C.BrotliDecoderErrorString(errorCode());
  }

  public void free() {
    if (encodes) {
      C.BrotliEncoderDestroyInstance(state);
      C.BrotliEncoderDestroyPreparedDictionary(prepared);
    } else {
      C.BrotliDecoderDestroyInstance(state);
    }
    Native.free(dictionary);
  }

  private static long allocated(long address) {
    if (address == 0) {
      throw new OutOfMemoryError("No native memory is left for Brotli");
    }
    return address;
  }
}
