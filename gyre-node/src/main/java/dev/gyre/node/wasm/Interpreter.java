package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.MStack;
import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.runtime.StackFrame;
import com.dylibso.chicory.runtime.internal.CompilerInterpreterMachine;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/**
 * Runs the functions that Chicory cannot compile: the very long, and those with SIMD. Chicory's own
 * SIMD needs the JDK's incubating vector API. Compiled code makes one of these.
 */
public final class Interpreter extends CompilerInterpreterMachine {
  private final Map<OpCode, LaneOp> laneOps = new EnumMap<>(OpCode.class);

  public Interpreter(Instance instance, int[] functions) {
    super(instance, functions);
  }

  @Override
  protected void evalDefault(
      MStack stack,
      Instance instance,
      Deque<StackFrame> calls,
      Instruction instruction,
      Operands operands) {
    OpCode code = instruction.opcode();
    if (!code.name().startsWith("V128")) {
      laneOps.computeIfAbsent(code, key -> LaneOp.of(key.name())).execute(stack, instruction);
      return;
    }
    switch (code) {
      case V128_CONST -> new Lanes(operands.get(0), operands.get(1)).push(stack);
      case V128_ANY_TRUE -> stack.push(Lanes.pop(stack).equals(Lanes.ZERO) ? 0 : 1);
      case V128_NOT, V128_AND, V128_ANDNOT, V128_OR, V128_XOR, V128_BITSELECT ->
          bitwise(code, stack).push(stack);
      default -> access(code.name(), stack, instance.memory((int) operands.get(2)), operands);
    }
  }

  private static Lanes bitwise(OpCode code, MStack stack) {
    Lanes mask = code == OpCode.V128_BITSELECT ? Lanes.pop(stack) : Lanes.ZERO;
    Lanes b = code == OpCode.V128_NOT ? Lanes.ZERO : Lanes.pop(stack);
    Lanes a = Lanes.pop(stack);
    return new Lanes(
        bitwise(code, a.low(), b.low(), mask.low()),
        bitwise(code, a.high(), b.high(), mask.high()));
  }

  private static long bitwise(OpCode code, long a, long b, long mask) {
    return switch (code) {
      case V128_NOT -> ~a;
      case V128_AND -> a & b;
      case V128_ANDNOT -> a & ~b;
      case V128_OR -> a | b;
      case V128_XOR -> a ^ b;
      default -> (a & mask) | (b & ~mask);
    };
  }

  /** The name is such as {@code V128_LOAD}, {@code V128_LOAD8x8_S} or {@code V128_STORE16_LANE}. */
  private static void access(String name, MStack stack, Memory memory, Operands operands) {
    boolean isStore = name.startsWith("V128_STORE");
    boolean isLane = name.endsWith("LANE");
    int digit = "V128_LOAD".length() + (isStore ? 1 : 0);
    int bits = digit == name.length() ? 128 : 8 << "8136".indexOf(name.charAt(digit));
    Lanes given = isStore || isLane ? Lanes.pop(stack) : Lanes.ZERO;
    int at = (int) Math.min(Integer.MAX_VALUE, (stack.pop() & 0xFFFFFFFFL) + operands.get(1));
    int lane = isLane ? (int) operands.get(3) : 0;
    if (isStore) {
      byte[] bytes = new byte[bits / 8];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) given.get(8, lane * bytes.length + i, true);
      }
      memory.write(at, bytes);
    } else if (bits == 128) {
      new Lanes(memory.readLong(at), memory.readLong(at + 8)).push(stack);
    } else if (name.contains("x")) {
      Lanes packed = new Lanes(memory.readLong(at), 0);
      Lanes.of(2 * bits, i -> packed.get(bits, i, name.endsWith("S"))).push(stack);
    } else {
      long value =
          switch (bits) {
            case 8 -> memory.read(at);
            case 16 -> memory.readShort(at);
            case 32 -> memory.readInt(at);
            default -> memory.readLong(at);
          };
      (name.endsWith("SPLAT") ? Lanes.of(bits, i -> value) : given.with(bits, lane, value))
          .push(stack);
    }
  }
}
