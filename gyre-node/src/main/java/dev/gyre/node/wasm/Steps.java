package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.ExecutionListener;
import com.dylibso.chicory.runtime.MStack;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.ValType;
import dev.gyre.node.engine.realm.Agent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Comes before each instruction that is interpreted. It lets interrupts in, and makes up for a
 * fault of Chicory's, which swaps the halves of a vector as it stores one in a local.
 */
final class Steps implements ExecutionListener {
  private final Set<Instruction> vectorStores;
  private boolean wasTee;

  Steps(Set<Instruction> vectorStores) {
    this.vectorStores = vectorStores;
  }

  static Set<Instruction> vectorStores(WasmModule module) {
    Set<Instruction> found = Collections.newSetFromMap(new IdentityHashMap<>());
    FunctionBody[] bodies = module.codeSection().functionBodies();
    for (int i = 0; i < bodies.length; i++) {
      List<ValType> locals =
          new ArrayList<>(
              module.functionSection().getFunctionType(i, module.typeSection()).params());
      locals.addAll(bodies[i].localTypes());
      if (locals.contains(ValType.V128)) {
        bodies[i].instructions().stream()
            .filter(each -> isStore(each) && locals.get((int) each.operand(0)).equals(ValType.V128))
            .forEach(found::add);
      }
    }
    return found;
  }

  private static boolean isStore(Instruction instruction) {
    return instruction.opcode() == OpCode.LOCAL_SET || instruction.opcode() == OpCode.LOCAL_TEE;
  }

  @Override
  public void onExecution(Instruction next, MStack stack) {
    if (wasTee) {
      wasTee = false;
      swap(stack);
    }
    Agent.heedInterrupts();
    if (isStore(next) && vectorStores.contains(next)) {
      swap(stack);
      wasTee = next.opcode() == OpCode.LOCAL_TEE;
    }
  }

  private static void swap(MStack stack) {
    Lanes top = Lanes.pop(stack);
    new Lanes(top.high(), top.low()).push(stack);
  }
}
