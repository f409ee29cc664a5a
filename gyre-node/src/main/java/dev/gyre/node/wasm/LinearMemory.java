package dev.gyre.node.wasm;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.dylibso.chicory.runtime.ConstantEvaluators;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.runtime.TrapException;
import com.dylibso.chicory.wasm.types.ActiveDataSegment;
import com.dylibso.chicory.wasm.types.DataSegment;
import com.dylibso.chicory.wasm.types.MemoryLimits;
import com.dylibso.chicory.wasm.types.PassiveDataSegment;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.Lent;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A memory in one array, so that an ArrayBuffer can share it. Chicory's own are in pages. */
@SuppressWarnings("removal") // The interface still demands four methods that it has deprecated.
final class LinearMemory implements Memory {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private final MemoryLimits limits;

  /** Has room to spare, since an allocator may grow it by one page at a time. */
  private byte[] bytes = {};

  private int size;
  private DataSegment[] segments = {};
  private @Nullable Lent lent;

  LinearMemory(MemoryLimits limits) {
    this.limits = limits;
    if (grow(limits.initialPages()) < 0) {
      throw new JsError(
          JsError.Type.RANGE_ERROR, "WebAssembly.Memory(): could not allocate memory");
    }
  }

  private static VarHandle view(Class<?> type) {
    return MethodHandles.byteArrayViewVarHandle(type, LITTLE_ENDIAN);
  }

  /** Returns the same ArrayBuffer until the memory grows. */
  Object buffer() {
    if (lent == null || lent.isDetached()) {
      lent = new Lent(bytes, size);
    }
    return lent.buffer();
  }

  @Override
  public int grow(int more) {
    int before = pages();
    if (more < 0 || more > maximumPages() - before) {
      return -1;
    }
    int wanted = Memory.bytes(before + more);
    if (wanted > bytes.length) {
      int roomy = Memory.bytes(Math.min(before + before / 2, maximumPages()));
      try {
        Pace.claim(wanted);
        bytes = Arrays.copyOf(bytes, Math.max(wanted, roomy));
      } catch (OutOfMemoryError | JsError refused) {
        return -1;
      }
    }
    size = wanted;
    if (lent != null) {
      lent.takeBack();
      lent = null;
    }
    return before;
  }

  private int checked(int address, int length) {
    if (address < 0 || length < 0 || address > size - length) {
      throw outOfBounds();
    }
    return address;
  }

  private static TrapException outOfBounds() {
    return new TrapException("memory access out of bounds");
  }

  @Override
  public int pages() {
    return size / PAGE_SIZE;
  }

  @Override
  public int initialPages() {
    return limits.initialPages();
  }

  @Override
  public int maximumPages() {
    return Math.min(limits.maximumPages(), RUNTIME_MAX_PAGES);
  }

  @Override
  public boolean shared() {
    return false;
  }

  @Override
  public Object lock(int address) {
    return this;
  }

  @Override
  public int waitOn(int address, int expected, long timeout) {
    return waitOn(address, (long) expected, timeout);
  }

  @Override
  public int waitOn(int address, long expected, long timeout) {
    throw new TrapException("Atomics.wait cannot be called in this context");
  }

  @Override
  public int notify(int address, int most) {
    return 0;
  }

  @Override
  public void initialize(Instance instance, DataSegment[] all) {
    initialize(instance, all, 0);
  }

  @Override
  public void initialize(Instance instance, DataSegment[] all, int index) {
    // A module that shares this memory and has no data leaves another's alone.
    segments = all.length > 0 ? all : segments;
    for (DataSegment each : all) {
      if (each instanceof ActiveDataSegment active && active.index() == index) {
        long[] offset =
            ConstantEvaluators.computeConstantValue(instance, active.offsetInstructions());
        write((int) offset[0], active.data());
      }
    }
  }

  @Override
  public void initPassiveSegment(int segment, int address, int offset, int length) {
    write(address, segments[segment].data(), offset, length);
  }

  @Override
  public void drop(int segment) {
    segments[segment] = PassiveDataSegment.EMPTY;
  }

  @Override
  public void zero() {
    fill((byte) 0, 0, size);
  }

  @Override
  public void fill(byte value, int from, int to) {
    Arrays.fill(bytes, checked(from, to - from), to, value);
  }

  @Override
  public void copy(int to, int from, int length) {
    System.arraycopy(bytes, checked(from, length), bytes, checked(to, length), length);
  }

  @Override
  public void write(int address, byte[] data, int offset, int length) {
    if (offset < 0 || offset > data.length - length) {
      throw outOfBounds();
    }
    System.arraycopy(data, offset, bytes, checked(address, length), length);
  }

  @Override
  public byte[] readBytes(int address, int length) {
    return Arrays.copyOfRange(bytes, checked(address, length), address + length);
  }

  @Override
  public byte read(int address) {
    return bytes[checked(address, 1)];
  }

  @Override
  public short readShort(int address) {
    return (short) SHORTS.get(bytes, checked(address, 2));
  }

  @Override
  public long readU16(int address) {
    return Short.toUnsignedLong(readShort(address));
  }

  @Override
  public int readInt(int address) {
    return (int) INTS.get(bytes, checked(address, 4));
  }

  @Override
  public long readLong(int address) {
    return (long) LONGS.get(bytes, checked(address, 8));
  }

  @Override
  public long readF32(int address) {
    return readInt(address);
  }

  @Override
  public long readF64(int address) {
    return readLong(address);
  }

  @Override
  public float readFloat(int address) {
    return Float.intBitsToFloat(readInt(address));
  }

  @Override
  public double readDouble(int address) {
    return Double.longBitsToDouble(readLong(address));
  }

  @Override
  public void writeByte(int address, byte value) {
    bytes[checked(address, 1)] = value;
  }

  @Override
  public void writeShort(int address, short value) {
    SHORTS.set(bytes, checked(address, 2), value);
  }

  @Override
  public void writeI32(int address, int value) {
    INTS.set(bytes, checked(address, 4), value);
  }

  @Override
  public void writeLong(int address, long value) {
    LONGS.set(bytes, checked(address, 8), value);
  }

  @Override
  public void writeF32(int address, float value) {
    writeI32(address, Float.floatToRawIntBits(value));
  }

  @Override
  public void writeF64(int address, double value) {
    writeLong(address, Double.doubleToRawLongBits(value));
  }
}
