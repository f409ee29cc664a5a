package dev.gyre.node.wasm;

import com.dylibso.chicory.runtime.GlobalInstance;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.TableInstance;
import com.dylibso.chicory.runtime.TagInstance;
import com.dylibso.chicory.wasm.types.ExportSection;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.GlobalImport;
import com.dylibso.chicory.wasm.types.MemoryLimits;
import com.dylibso.chicory.wasm.types.MutabilityType;
import com.dylibso.chicory.wasm.types.Table;
import com.dylibso.chicory.wasm.types.TableLimits;
import com.dylibso.chicory.wasm.types.TagType;
import com.dylibso.chicory.wasm.types.UnknownCustomSection;
import com.dylibso.chicory.wasm.types.ValType;
import com.dylibso.chicory.wasm.types.Value;
import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Modules, instances and their parts. A value's type goes by its name in the JavaScript API. */
@Binding("wasm")
final class WasmBinding {
  /** The type is a global's, and else empty. */
  record Import(String module, String name, String kind, String type) {}

  record Export(String name, String kind) {}

  private static final Map<String, ValType> TYPES =
      Map.of(
          "i32", ValType.I32,
          "i64", ValType.I64,
          "f32", ValType.F32,
          "f64", ValType.F64,
          "externref", ValType.ExternRef,
          "anyfunc", ValType.FuncRef);

  private final Host host;
  private final Externs externs = new Externs();

  WasmBinding(Host host) {
    this.host = host;
  }

  @Js
  Crossing open(@Ts("object") Object hooks) {
    return new Crossing(host.realm(), externs, hooks);
  }

  @Js
  void validate(byte[] bytes) {
    host.load(() -> Compiled.parse(bytes));
  }

  @Js
  Compiled compileNow(byte[] bytes) {
    return host.load(() -> Compiled.of(bytes));
  }

  @Js
  Job<Compiled> compile(byte[] bytes) {
    return host.job("WebAssembly.compile", () -> Compiled.of(bytes));
  }

  @Js
  static List<Import> imports(Compiled compiled) {
    return compiled.module.importSection().stream()
        .map(
            each ->
                new Import(
                    each.module(),
                    each.name(),
                    kindOf(each.importType()),
                    each instanceof GlobalImport global ? nameOf(global.type()) : ""))
        .toList();
  }

  @Js
  static List<Export> exports(Compiled compiled) {
    ExportSection all = compiled.module.exportSection();
    return IntStream.range(0, all.exportCount())
        .mapToObj(all::getExport)
        .map(each -> new Export(each.name(), kindOf(each.exportType())))
        .toList();
  }

  @Js
  static List<byte[]> customSections(Compiled compiled, String name) {
    return compiled.module.customSections().stream()
        .filter(section -> section.name().equals(name))
        .map(section -> ((UnknownCustomSection) section).bytes().clone())
        .toList();
  }

  @Js
  @Ts("unknown[]")
  static Object instantiate(Crossing crossing, Compiled compiled, List<Object> imports) {
    return Linked.instantiate(crossing, compiled, imports);
  }

  @Js
  static LinearMemory newMemory(Crossing crossing, Object wrapper, int initial, int maximum) {
    return crossing.remember(new LinearMemory(new MemoryLimits(initial, maximum)), wrapper);
  }

  @Js
  @Ts("ArrayBuffer")
  static Object bufferOf(LinearMemory memory) {
    return memory.buffer();
  }

  /** Returns the pages that there were, or -1. */
  @Js
  static int growMemory(LinearMemory memory, int pages) {
    return memory.grow(pages);
  }

  @Js
  TableInstance newTable(Crossing crossing, Object wrapper, String type, long maximum) {
    Table empty = new Table(typeOf(type), new TableLimits(0, maximum));
    return crossing.remember(
        externs.watch(new TableInstance(empty, Value.REF_NULL_VALUE)), wrapper);
  }

  @Js
  static int lengthOf(TableInstance table) {
    return table.size();
  }

  @Js
  static String elementType(TableInstance table) {
    return nameOf(table.elementType());
  }

  @Js
  static Object getElement(Crossing crossing, TableInstance table, int index) {
    return crossing.toJs(table.elementType(), table.ref(index), table.instance(index));
  }

  @Js
  static void setElement(Crossing crossing, TableInstance table, int index, Object value) {
    Instance owner = crossing.ownerOf(table.elementType(), value);
    table.setRef(
        index, (int) crossing.toWasm(table.elementType(), crossing.view(value), 0, owner), owner);
  }

  /** Returns the length that it had, or -1. */
  @Js
  static int growTable(Crossing crossing, TableInstance table, long more, Object value) {
    Instance owner = crossing.ownerOf(table.elementType(), value);
    int fill = (int) crossing.toWasm(table.elementType(), crossing.view(value), 0, owner);
    return more > TableLimits.LIMIT_MAX ? -1 : table.grow((int) more, fill, owner);
  }

  @Js
  GlobalInstance newGlobal(Crossing crossing, Object wrapper, String type, boolean isMutable) {
    MutabilityType mutability = isMutable ? MutabilityType.Var : MutabilityType.Const;
    return crossing.remember(
        externs.watch(new GlobalInstance(0, 0, typeOf(type), mutability)), wrapper);
  }

  @Js
  static boolean isMutable(GlobalInstance global) {
    return global.getMutabilityType() == MutabilityType.Var;
  }

  @Js
  static Object getGlobal(Crossing crossing, GlobalInstance global) {
    return crossing.toJs(global.getType(), global.getValue(), global.getInstance());
  }

  @Js
  static void setGlobal(Crossing crossing, GlobalInstance global, Object value) {
    if (global.getInstance() == null) {
      global.setInstance(crossing.ownerOf(global.getType(), value));
    }
    global.setValue(
        crossing.toWasm(global.getType(), crossing.view(value), 0, global.getInstance()));
  }

  @Js
  static TagInstance newTag(Crossing crossing, Object wrapper, List<String> parameters) {
    List<ValType> types = parameters.stream().map(WasmBinding::typeOf).toList();
    return crossing.remember(
        new TagInstance(new TagType((byte) 0, 0), FunctionType.of(types, List.of())), wrapper);
  }

  @Js
  static int arityOf(TagInstance tag) {
    return tag.type().params().size();
  }

  private static String kindOf(ExternalType type) {
    return type.name().toLowerCase(Locale.ROOT);
  }

  private static ValType typeOf(String name) {
    ValType type = TYPES.get(name);
    if (type == null) {
      throw new JsError(JsError.Type.TYPE_ERROR, "'" + name + "' is no WebAssembly type");
    }
    return type;
  }

  private static String nameOf(ValType type) {
    return TYPES.keySet().stream()
        .filter(name -> type.equals(TYPES.get(name)))
        .findFirst()
        .orElse(type.toString());
  }
}
