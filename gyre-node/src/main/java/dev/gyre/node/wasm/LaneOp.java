package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.MStack;
import com.dylibso.chicory.wasm.types.Instruction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * A SIMD instruction that works lane by lane, as its name describes it. {@code
 * I16x8_EXTMUL_HIGH_I8x16_U} has lanes of 16 bits and the verb {@code EXTMUL}, and it is unsigned
 * and reads the upper half.
 *
 * @param first the first of the narrower lanes that it reads
 */
record LaneOp(String verb, int bits, boolean isFloat, boolean isSigned, int first) {
  static LaneOp of(String name) {
    String[] words = name.split("_", -1);
    int bits = Integer.parseInt(name.substring(1, name.indexOf('x')));
    String verb = name.contains("_SAT") ? words[1] + "_SAT" : words[1];
    boolean isSigned = !name.endsWith("_U") && !name.contains("_U_");
    return new LaneOp(
        verb, bits, name.startsWith("F"), isSigned, name.contains("HIGH") ? 128 / bits : 0);
  }

  void execute(MStack stack, Instruction instruction) {
    IntStream all = IntStream.range(0, 128 / bits);
    switch (verb) {
      case "EXTRACT" -> stack.push(lane(Lanes.pop(stack), (int) instruction.operand(0)));
      case "ALL" -> {
        Lanes a = Lanes.pop(stack);
        stack.push(all.allMatch(i -> lane(a, i) != 0) ? 1 : 0);
      }
      case "BITMASK" -> {
        Lanes a = Lanes.pop(stack);
        stack.push(all.map(i -> lane(a, i) < 0 ? 1 << i : 0).sum());
      }
      case "SPLAT" -> {
        long value = stack.pop();
        Lanes.of(bits, i -> value).push(stack);
      }
      case "REPLACE" -> {
        long value = stack.pop();
        Lanes.pop(stack).with(bits, (int) instruction.operand(0), value).push(stack);
      }
      case "SHL", "SHR" -> {
        int by = (int) stack.pop() & (bits - 1);
        Lanes a = Lanes.pop(stack);
        Lanes.of(
                bits,
                i ->
                    verb.equals("SHL")
                        ? lane(a, i) << by
                        : isSigned ? lane(a, i) >> by : lane(a, i) >>> by)
            .push(stack);
      }
      default -> Lanes.of(bits, ofVectors(stack, instruction)).push(stack);
    }
  }

  private IntToLongFunction ofVectors(MStack stack, Instruction instruction) {
    Lanes a = Lanes.pop(stack);
    return switch (verb) {
      case "ABS" -> i -> isFloat ? lane(a, i) & ~sign() : Math.abs(lane(a, i));
      case "NEG" -> i -> isFloat ? lane(a, i) ^ sign() : -lane(a, i);
      case "POPCNT" -> i -> Long.bitCount(a.get(bits, i, false));
      case "SQRT" -> i -> raw(Math.sqrt(a.getFloat(bits, i)));
      case "CEIL" -> i -> raw(Math.ceil(a.getFloat(bits, i)));
      case "FLOOR" -> i -> raw(Math.floor(a.getFloat(bits, i)));
      case "NEAREST" -> i -> raw(Math.rint(a.getFloat(bits, i)));
      case "TRUNC" ->
          i -> raw(Math.copySign(Math.floor(Math.abs(a.getFloat(bits, i))), a.getFloat(bits, i)));
      case "EXTEND" -> i -> narrow(a, first + i);
      case "EXTADD" -> i -> narrow(a, 2 * i) + narrow(a, 2 * i + 1);
      case "CONVERT" -> i -> raw((double) a.get(32, i, isSigned));
      case "PROMOTE" -> i -> raw(a.getFloat(32, i));
      case "DEMOTE" -> i -> i < 2 ? raw(a.getFloat(64, i)) : 0;
      case "TRUNC_SAT" -> {
        int from = instruction.opcode().name().endsWith("ZERO") ? 64 : 32;
        yield i -> i < 128 / from ? saturate((long) a.getFloat(from, i)) : 0;
      }
      default -> ofTwo(Lanes.pop(stack), a, instruction);
    };
  }

  private IntToLongFunction ofTwo(Lanes a, Lanes b, Instruction instruction) {
    int half = 64 / bits;
    return switch (verb) {
      case "SHUFFLE" -> {
        Lanes places = new Lanes(instruction.operand(0), instruction.operand(1));
        yield i -> lane(lane(places, i) < 16 ? a : b, (int) lane(places, i) & 15);
      }
      case "SWIZZLE" -> i -> lane(b, i) >= 0 && lane(b, i) < 16 ? lane(a, (int) lane(b, i)) : 0;
      case "NARROW" -> i -> saturate((i < half ? a : b).get(2 * bits, i % half, true));
      case "EXTMUL" -> i -> narrow(a, first + i) * narrow(b, first + i);
      case "DOT" ->
          i -> narrow(a, 2 * i) * narrow(b, 2 * i) + narrow(a, 2 * i + 1) * narrow(b, 2 * i + 1);
      case "PMIN" -> i -> lane(b.getFloat(bits, i) < a.getFloat(bits, i) ? b : a, i);
      case "PMAX" -> i -> lane(a.getFloat(bits, i) < b.getFloat(bits, i) ? b : a, i);
      default ->
          i ->
              isFloat
                  ? ofFloats(a.getFloat(bits, i), b.getFloat(bits, i))
                  : ofIntegers(lane(a, i), lane(b, i));
    };
  }

  private long ofIntegers(long x, long y) {
    return switch (verb) {
      case "ADD" -> x + y;
      case "SUB" -> x - y;
      case "MUL" -> x * y;
      case "MIN" -> Math.min(x, y);
      case "MAX" -> Math.max(x, y);
      case "AVGR" -> (x + y + 1) / 2;
      case "ADD_SAT" -> saturate(x + y);
      case "SUB_SAT" -> saturate(x - y);
      case "Q15MULR_SAT" -> saturate((x * y + 0x4000) >> 15);
      default -> compare(x < y, x == y, x > y);
    };
  }

  /** A double has enough digits that rounding it to a float afterwards gives the same result. */
  private long ofFloats(double x, double y) {
    return switch (verb) {
      case "ADD" -> raw(x + y);
      case "SUB" -> raw(x - y);
      case "MUL" -> raw(x * y);
      case "DIV" -> raw(x / y);
      case "MIN" -> raw(Math.min(x, y));
      case "MAX" -> raw(Math.max(x, y));
      default -> compare(x < y, x == y, x > y);
    };
  }

  private long compare(boolean isLess, boolean isEqual, boolean isGreater) {
    boolean holds =
        switch (verb) {
          case "EQ" -> isEqual;
          case "NE" -> !isEqual;
          case "LT" -> isLess;
          case "LE" -> isLess || isEqual;
          case "GT" -> isGreater;
          case "GE" -> isGreater || isEqual;
          default -> throw new IllegalStateException("No SIMD instruction is called " + verb);
        };
    return holds ? -1 : 0;
  }

  private long lane(Lanes vector, int index) {
    return vector.get(bits, index, isSigned);
  }

  private long narrow(Lanes vector, int index) {
    return vector.get(bits / 2, index, isSigned);
  }

  private long sign() {
    return 1L << (bits - 1);
  }

  private long saturate(long value) {
    long least = isSigned ? -sign() : 0;
    return Math.max(least, Math.min(value, least + 2 * sign() - 1));
  }

  private long raw(double value) {
    return bits == 32 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
  }
}
