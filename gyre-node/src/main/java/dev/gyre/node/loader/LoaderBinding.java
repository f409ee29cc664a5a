package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_MODULE_SPECIFIER;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.GlobalScript;
import dev.gyre.node.engine.realm.ImportCalls;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds, reads and compiles the program's modules. */
public final class LoaderBinding implements OldBinding {
  private static final List<String> COMMONJS_PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");

  private final Host host;
  private final Disk disk;
  private final Packages packages;
  private @Nullable BiConsumer<Path, String> reader;

  public LoaderBinding(Host host) {
    this.host = host;
    this.disk = new Disk(host);
    this.packages = new Packages(disk, host.realm());
  }

  @Override
  public void export(Exports exports) {
    Realm realm = host.realm();
    ImportCalls.sendTo(
        realm, args -> call("esm", "importFrom", args.value(0), args.value(1), args.value(2)));
    exports.value("builtinNames", BuiltinNames.ALL);
    exports.function("builtinId", args -> BuiltinNames.idOf(args.string(0)));
    exports.function("absolute", step(args -> path(args).toString()));
    exports.function("searchPath", step(args -> searchPath(path(args))));
    exports.function("formatOf", step(args -> packages.formatOf(path(args))));
    exports.function("read", step(args -> read(path(args))));
    exports.function("find", step(this::find));
    exports.function(
        "findInOwnPackage",
        step(args -> requires().findInOwnPackage(args.string(0), args.string(1))));
    exports.function(
        "compile",
        step(args -> realm.compileFunction(args.string(0), args.string(1), COMMONJS_PARAMETERS)));
    exports.function(
        "compileScript", step(args -> GlobalScript.compile(realm, args.string(0), args.string(1))));
  }

  /** Has {@code listener} hear the text of each module that is read, perhaps more than once. */
  public void onRead(BiConsumer<Path, String> listener) {
    reader = listener;
  }

  private String read(Path file) {
    String text = disk.read(file);
    if (reader != null) {
      reader.accept(file, text);
    }
    return text;
  }

  /** Adds what only ES modules need. */
  void exportUrls(Exports exports) {
    ImportResolver imports = new ImportResolver(disk, packages);
    exports.function("resolve", step(args -> imports.resolve(args.string(0), args.string(1))));
    exports.function("toPath", step(args -> imports.parse(args.string(0)).pathname()));
    exports.function("toUrl", step(args -> FileUrl.of(path(args)).href()));
    exports.function("decode", args -> FileUrl.decode(args.string(0)));
  }

  private RequireResolver requires() {
    return new RequireResolver(disk, packages);
  }

  private Path path(Arguments args) {
    return disk.path(args.string(0));
  }

  private @Nullable String find(Arguments args) {
    return requires().find(args.string(0), strings(args.array(1)), strings(args.array(2)));
  }

  private static List<String> searchPath(Path folder) {
    List<String> names = new ArrayList<>();
    for (Path each : Packages.searchPath(folder)) {
      names.add(each.toString());
    }
    return names;
  }

  static List<String> strings(Arguments array) {
    List<String> strings = new ArrayList<>();
    for (int i = 0; i < array.count(); i++) {
      strings.add(array.string(i));
    }
    return strings;
  }

  /** Makes a step of loading, whose time is not charged to timers and whose errors are Node's. */
  private NativeFunction step(NativeFunction work) {
    return args -> host.loop().clock().warmUp(() -> attempt(work, args));
  }

  private Object attempt(NativeFunction work, Arguments args) {
    try {
      return host.realm().toJs(work.call(args));
    } catch (InvalidPathException invalid) {
      String message = "Invalid module \"" + invalid.getInput() + "\" is not a valid path";
      return raise(new Unresolved(ERR_INVALID_MODULE_SPECIFIER, message));
    } catch (Unresolved failure) {
      return raise(failure);
    }
  }

  private Object raise(Unresolved why) {
    return call(
        "failures", "raise", why.code.errorType, why.code.name(), why.getMessage(), why.properties);
  }

  /** Calls a function of a file in {@code loader}. */
  private Object call(String file, String function, @Nullable Object... arguments) {
    Object exports = host.require("loader/" + file);
    return host.realm().call(host.realm().get(exports, function), null, arguments);
  }
}
