package dev.gyre.node.wasm;

import static java.util.Objects.requireNonNull;

import com.dylibso.chicory.runtime.GlobalInstance;
import com.dylibso.chicory.runtime.TableInstance;
import com.dylibso.chicory.wasm.types.ValType;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The JavaScript values that modules hold, which to Chicory are numbers. While no module runs, only
 * a table or a global can hold one, and the rest are then let go.
 */
final class Externs {
  private static final int LEAST_TO_SWEEP = 256;

  private final Map<Integer, Object> values = new HashMap<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private final Set<TableInstance> tables = Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<GlobalInstance> globals = Collections.newSetFromMap(new WeakHashMap<>());
  private int sweepAt = LEAST_TO_SWEEP;
  private int next;
  private int calls;

  int numberOf(Object value) {
    Integer known = numbers.get(value);
    if (known != null) {
      return known;
    }
    do {
      next = (next + 1) & Integer.MAX_VALUE;
    } while (values.containsKey(next));
    values.put(next, value);
    numbers.put(value, next);
    return next;
  }

  Object valueOf(int number) {
    return requireNonNull(values.get(number));
  }

  static boolean isExtern(ValType type) {
    return type.isReference() && type.typeIdx() == ValType.TypeIdxCode.EXTERN.code();
  }

  TableInstance watch(TableInstance table) {
    if (isExtern(table.elementType())) {
      tables.add(table);
    }
    return table;
  }

  GlobalInstance watch(GlobalInstance global) {
    if (isExtern(global.getType())) {
      globals.add(global);
    }
    return global;
  }

  /** For a module that has structs or arrays, in which they could not be found. */
  void keepAll() {
    sweepAt = Integer.MAX_VALUE;
  }

  void enter() {
    calls++;
  }

  void leave() {
    if (--calls == 0 && values.size() >= sweepAt) {
      sweep();
    }
  }

  private void sweep() {
    Set<Integer> held = new HashSet<>();
    globals.forEach(global -> held.add((int) global.getValue()));
    for (TableInstance table : tables) {
      for (int i = 0; i < table.size(); i++) {
        held.add(table.ref(i));
      }
    }
    values.keySet().retainAll(held);
    numbers.values().removeIf(number -> !held.contains(number));
    sweepAt = LEAST_TO_SWEEP + 2 * values.size();
  }
}
