package dev.gyre.node.wasm;

import static java.util.stream.Collectors.toSet;

import com.dylibso.chicory.compiler.InterpreterFallback;
import com.dylibso.chicory.compiler.internal.Compiler;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Machine;
import com.dylibso.chicory.wasm.ChicoryException;
import com.dylibso.chicory.wasm.InvalidException;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.MemoryImport;
import com.dylibso.chicory.wasm.types.MemorySection;
import com.dylibso.chicory.wasm.types.TagSection;
import com.dylibso.chicory.wasm.types.ValType;
import dev.gyre.node.engine.realm.JsError;
import java.io.ByteArrayInputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A module as JVM bytecode. Any thread may use it. */
final class Compiled {
  private static final int SIMD_PREFIX = 0xFD;
  private static final int MOST_KEPT = 16;

  /** A search runs a program many times over, and a pool has many runtimes. */
  private static final Map<ByteBuffer, SoftReference<Compiled>> RECENT =
      Collections.synchronizedMap(
          new LinkedHashMap<>(MOST_KEPT, 1, true) {
            @Override
            protected boolean removeEldestEntry(
                Map.Entry<ByteBuffer, SoftReference<Compiled>> oldest) {
              return size() > MOST_KEPT;
            }
          });

  final WasmModule module;
  final Set<Instruction> vectorStores;
  final Function<Instance, Machine> machines;

  private Compiled(WasmModule module) {
    this.module = module;
    vectorStores = Steps.vectorStores(module);
    machines = compile(module);
  }

  private static Function<Instance, Machine> compile(WasmModule module) {
    int imported = module.importSection().count(ExternalType.FUNCTION);
    FunctionBody[] bodies = module.codeSection().functionBodies();
    int[] all = IntStream.range(imported, imported + bodies.length).toArray();
    Set<Integer> withSimd =
        Arrays.stream(all)
            .filter(index -> hasSimd(bodies[index - imported]))
            .boxed()
            .collect(toSet());
    try {
      Compiler compiler =
          Compiler.builder(module)
              .withInterpretedFunctions(withSimd)
              .withInterpreterFallback(
                  withSimd.isEmpty() ? InterpreterFallback.SILENT : InterpreterFallback.FAIL)
              .withClassCollectorFactory(() -> new Helpers(module))
              .build();
      return ((Helpers) compiler.compile().collector()).machineFactory();
    } catch (RuntimeException | VerifyError beyondTheCompiler) {
      // Such as a vector among a function's parameters.
      return instance -> new Interpreter(instance, all);
    }
  }

  /** Throws a {@link JsError} that says what is wrong with the module. */
  static Compiled of(byte[] bytes) {
    SoftReference<Compiled> recent = RECENT.get(ByteBuffer.wrap(bytes));
    Compiled compiled = recent == null ? null : recent.get();
    if (compiled == null) {
      compiled = new Compiled(parse(bytes));
      RECENT.put(ByteBuffer.wrap(bytes), new SoftReference<>(compiled));
    }
    return compiled;
  }

  /** Refuses what could not run as well, since packages choose their build by what is valid. */
  static WasmModule parse(byte[] bytes) {
    try {
      Parser parser = Parser.builder().withCustomParsers(Map.of()).build();
      WasmModule module = parser.parse(() -> new ByteArrayInputStream(bytes));
      if (hasSharedMemory(module)) {
        throw new InvalidException("shared memory is not supported by Gyre");
      }
      checkExports(module);
      return module;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError corrupt) {
      // The parser trusts some counts and indices, so a corrupt module can fail it in any way.
      boolean isExplained = corrupt instanceof ChicoryException;
      throw new JsError(
          JsError.Type.ERROR, isExplained ? "" + corrupt.getMessage() : "malformed module");
    }
  }

  /** Chicory leaves this until there is an instance. */
  private static void checkExports(WasmModule module) {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < module.exportSection().exportCount(); i++) {
      Export export = module.exportSection().getExport(i);
      int own =
          switch (export.exportType()) {
            case FUNCTION -> module.functionSection().functionCount();
            case TABLE -> module.tableSection().tableCount();
            case MEMORY -> module.memorySection().map(MemorySection::memoryCount).orElse(0);
            case GLOBAL -> module.globalSection().globalCount();
            case TAG -> module.tagSection().map(TagSection::tagCount).orElse(0);
          };
      if (export.index() < 0
          || export.index() >= own + module.importSection().count(export.exportType())) {
        throw new InvalidException("the export '" + export.name() + "' is out of bounds");
      } else if (!names.add(export.name())) {
        throw new InvalidException("Duplicate export name '" + export.name() + "'");
      }
    }
  }

  private static boolean hasSimd(FunctionBody function) {
    return function.localTypes().contains(ValType.V128)
        || function.instructions().stream()
            .anyMatch(each -> each.opcode().opcode() >> 8 == SIMD_PREFIX);
  }

  private static boolean hasSharedMemory(WasmModule module) {
    return module.importSection().stream()
            .anyMatch(each -> each instanceof MemoryImport memory && memory.limits().shared())
        || module.memorySection().stream()
            .flatMap(all -> IntStream.range(0, all.memoryCount()).mapToObj(all::getMemory))
            .anyMatch(memory -> memory.limits().shared());
  }
}
