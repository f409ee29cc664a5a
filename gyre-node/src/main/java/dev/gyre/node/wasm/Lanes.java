package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.MStack;
import java.util.function.IntToLongFunction;

/** A vector of 128 bits. On Chicory's stack it is two longs, the high one on top. */
record Lanes(long low, long high) {
  static final Lanes ZERO = new Lanes(0, 0);

  static Lanes pop(MStack stack) {
    long high = stack.pop();
    return new Lanes(stack.pop(), high);
  }

  /** Makes a vector of lanes that are {@code bits} wide, each cut to fit. */
  static Lanes of(int bits, IntToLongFunction lane) {
    long[] halves = new long[2];
    for (int i = 0; i < 128 / bits; i++) {
      halves[i * bits / 64] |= (lane.applyAsLong(i) & (-1L >>> -bits)) << (i * bits);
    }
    return new Lanes(halves[0], halves[1]);
  }

  long get(int bits, int index, boolean isSigned) {
    long atTop = (index * bits < 64 ? low : high) << (-bits - index * bits);
    return isSigned ? atTop >> -bits : atTop >>> -bits;
  }

  double getFloat(int bits, int index) {
    long raw = get(bits, index, true);
    return bits == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
  }

  Lanes with(int bits, int index, long value) {
    return of(bits, i -> i == index ? value : get(bits, i, false));
  }

  void push(MStack stack) {
    stack.push(low);
    stack.push(high);
  }
}
