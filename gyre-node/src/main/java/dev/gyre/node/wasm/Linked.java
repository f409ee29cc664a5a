package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.GlobalInstance;
import com.dylibso.chicory.runtime.ImportFunction;
import com.dylibso.chicory.runtime.ImportGlobal;
import com.dylibso.chicory.runtime.ImportMemory;
import com.dylibso.chicory.runtime.ImportTable;
import com.dylibso.chicory.runtime.ImportTag;
import com.dylibso.chicory.runtime.ImportValues;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Machine;
import com.dylibso.chicory.runtime.TableInstance;
import com.dylibso.chicory.runtime.TagInstance;
import com.dylibso.chicory.wasm.UnlinkableException;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.FunctionImport;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.Table;
import com.dylibso.chicory.wasm.types.TableLimits;
import dev.gyre.node.engine.realm.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An instance as JavaScript sees it. It poses as the instance's machine, to be found from there.
 */
final class Linked implements Machine {
  private final Map<Integer, Object> functions = new HashMap<>();
  private final Crossing crossing;
  private final Instance instance;
  private final Machine code;

  private Linked(Crossing crossing, Instance instance, Machine code) {
    this.crossing = crossing;
    this.instance = instance;
    this.code = code;
  }

  static Linked of(Instance instance) {
    return (Linked) instance.getMachine();
  }

  /**
   * Makes an instance, runs its start function, and returns its exports in order.
   *
   * @param given for each import a JavaScript function, or the token of anything else
   */
  static Object instantiate(Crossing crossing, Compiled compiled, List<Object> given) {
    WasmModule module = compiled.module;
    Externs externs = crossing.externs;
    if (Arrays.asList(module.typeSection().types()).contains(null)) {
      externs.keepAll();
    }
    Instance instance;
    try {
      instance =
          Instance.builder(module)
              .withImportValues(imports(crossing, module, given))
              .withMachineFactory(made -> new Linked(crossing, made, compiled.machines.apply(made)))
              .withMemoryFactory(LinearMemory::new)
              .withTableFactory(
                  (type, fill) -> externs.watch(new TableInstance(copyOf(type), fill)))
              .withGlobalFactory(
                  (low, high, type, mutability) ->
                      externs.watch(new GlobalInstance(low, high, type, mutability)))
              .withUnsafeExecutionListener(new Steps(compiled.vectorStores))
              .withInitialize(false)
              .build();
    } catch (UnlinkableException misfit) {
      return crossing.hook("raise", "LinkError", "WebAssembly.Instance(): " + misfit.getMessage());
    }
    crossing.guarded(() -> instance.initialize(false));
    return of(instance).exports();
  }

  /** A table that grows changes its limits, which would be the module's own. */
  private static Table copyOf(Table type) {
    return new Table(type.elementType(), new TableLimits(type.limits().min(), type.limits().max()));
  }

  private static ImportValues imports(Crossing crossing, WasmModule module, List<Object> given) {
    ImportValues.Builder all = ImportValues.builder();
    for (int i = 0; i < given.size(); i++) {
      Import wanted = module.importSection().getImport(i);
      String from = wanted.module();
      String name = wanted.name();
      Arguments value = crossing.view(given.get(i));
      switch (wanted.importType()) {
        case FUNCTION -> {
          FunctionType type = module.typeSection().getType(((FunctionImport) wanted).typeIndex());
          Crossing.Func func = crossing.funcIfAny(given.get(i));
          all.addFunction(
              func == null
                  ? new ImportFunction(from, name, type, crossing.toImport(given.get(i), type))
                  : new ImportFunction(
                      from,
                      name,
                      func.type(),
                      (caller, args) -> func.owner().getMachine().call(func.index(), args)));
        }
        case GLOBAL ->
            all.addGlobal(new ImportGlobal(from, name, value.token(0, GlobalInstance.class)));
        case MEMORY ->
            all.addMemory(new ImportMemory(from, name, value.token(0, LinearMemory.class)));
        case TABLE ->
            all.addTable(new ImportTable(from, name, value.token(0, TableInstance.class)));
        case TAG -> all.addTag(new ImportTag(from, name, value.token(0, TagInstance.class)));
      }
    }
    return all.build();
  }

  private List<Object> exports() {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < instance.module().exportSection().exportCount(); i++) {
      Export export = instance.module().exportSection().getExport(i);
      int index = export.index();
      values.add(
          switch (export.exportType()) {
            case FUNCTION -> function(index);
            case GLOBAL -> crossing.wrapperOf("global", instance.global(index));
            case MEMORY -> crossing.wrapperOf("memory", instance.memory(index));
            case TABLE -> crossing.wrapperOf("table", instance.table(index));
            case TAG -> crossing.wrapperOf("tag", instance.tag(index));
          });
    }
    return values;
  }

  /** Returns the one JavaScript function for one of the instance's. */
  Object function(int index) {
    return functions.computeIfAbsent(
        index, key -> crossing.export(new Crossing.Func(instance, index)));
  }

  @Override
  public long[] call(int function, long[] args) {
    return code.call(function, args);
  }
}
