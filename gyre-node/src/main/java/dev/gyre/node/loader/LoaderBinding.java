package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_MODULE_SPECIFIER;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.GlobalScript;
import dev.gyre.node.engine.realm.ImportCalls;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.disk.ModuleFiles;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds, reads and compiles the program's modules. */
@Binding("loader")
public final class LoaderBinding {
  private static final String USING = "using[ \\t]+[\\p{L}\\w$]+\\s*(=|of\\b)";
  private static final List<String> COMMONJS_PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");

  /** As {@code module.builtinModules} lists them. */
  @Js final List<String> builtinNames = BuiltinNames.ALL;

  final ModuleFiles disk;
  final Packages packages;

  private final Host host;
  private @Nullable BiConsumer<Path, String> reader;
  private @Nullable List<String> hookedConditions;

  LoaderBinding(Host host) {
    this.host = host;
    disk = host.storage().modules();
    packages = new Packages(disk, this::textOf, host.realm(), this::deprecated);
    ImportCalls.sendTo(host.realm(), args -> host.call("loader/esm", "importFrom", args.rest(0)));
  }

  /** Returns a built-in's name without its scheme. */
  @Js
  static @Nullable String builtinId(String specifier) {
    return BuiltinNames.idOf(specifier);
  }

  @Js
  String absolute(String path) {
    return step(() -> disk.path(path).toString());
  }

  /** Returns the node_modules folders that serve a folder, nearest first. */
  @Js
  List<String> searchPath(String folder) {
    return step(() -> Packages.searchPath(disk.path(folder)).stream().map(Path::toString).toList());
  }

  /** Returns nothing if only the file's syntax can tell. */
  @Js
  @Nullable String formatOf(String file) {
    boolean stripsTypes = !Boolean.FALSE.equals(commandLine().values().get("strip-types"));
    return step(() -> packages.formatOf(disk.path(file), stripsTypes));
  }

  /** Returns the conditions that hold for "require" or "import". */
  @Js
  List<String> conditions(String way) {
    return Rules.of(commandLine(), way, false).conditions();
  }

  /** Calls a function, in whose look-ups other conditions hold. */
  @Js
  @Ts("any")
  Object under(List<String> conditions, @Ts("() => unknown") Object find) {
    List<String> before = hookedConditions;
    hookedConditions = conditions;
    try {
      return host.realm().call(find, null);
    } finally {
      hookedConditions = before;
    }
  }

  /** Returns 0 for a file, 1 for a folder, and the negated number of ENOENT for neither. */
  @Js
  int stat(String path) {
    return step(
        () -> disk.isFile(disk.path(path)) ? 0 : disk.isDirectory(disk.path(path)) ? 1 : -2);
  }

  @Js
  String read(String file) {
    return step(() -> readModule(disk.path(file)));
  }

  @Js
  @Nullable String find(
      String request, List<String> folders, List<String> extensions, boolean isMain) {
    return step(() -> requires(isMain).find(request, folders, extensions));
  }

  /** Resolves a {@code #name}, or a package's reference to itself. */
  @Js
  @Nullable String findInOwnPackage(String request, String parent) {
    return step(() -> requires(false).findInOwnPackage(request, parent));
  }

  /** Compiles the body of a CommonJS module. */
  @Js
  @Ts("AnyFunction")
  Object compile(String code, String file) {
    return parse(code, text -> host.realm().compileFunction(text, file, COMMONJS_PARAMETERS));
  }

  /** Compiles a script whose declarations are global. */
  @Js
  @Ts("() => unknown")
  Object compileScript(String code, String name) {
    return parse(code, text -> GlobalScript.compile(host.realm(), text, name));
  }

  /** The engine does not know {@code using}, so code that it refuses for one is tried without. */
  <T> T parse(String code, Function<String, T> parser) {
    try {
      return step(() -> parser.apply(code));
    } catch (RuntimeException refused) {
      if (Thrown.of(refused) == null || !Pattern.compile(USING).matcher(code).find()) {
        throw refused;
      }
      return step(() -> parser.apply(host.call("disposal/lower", "lower", code).toString()));
    }
  }

  /** Has {@code listener} hear the text of each module that is read, perhaps more than once. */
  public void onRead(BiConsumer<Path, String> listener) {
    reader = listener;
  }

  private void deprecated(String code, String message) {
    host.call("loader/failures", "deprecated", code, message);
  }

  private String readModule(Path file) {
    String text = textOf(file);
    host.supervisor().step();
    if (reader != null) {
      reader.accept(file, text);
    }
    return text;
  }

  private String textOf(Path file) {
    try {
      return disk.read(file);
    } catch (Denied denied) {
      throw denied.toJs();
    } catch (IOException failed) {
      String code = String.valueOf(JdkFailures.errnoOf(failed));
      host.call("fs/failures", "throwFailure", code, "open", file.toString());
      throw new UncheckedIOException(failed);
    }
  }

  private RequireResolver requires(boolean isMain) {
    return new RequireResolver(disk, packages, rules("require", isMain));
  }

  Rules rules(String way, boolean isMain) {
    Rules rules = Rules.of(commandLine(), way, isMain);
    return hookedConditions == null ? rules : new Rules(hookedConditions, rules.keepsLinks());
  }

  private CommandLine commandLine() {
    return host.binding(ProcessBinding.class).commandLine();
  }

  /** Takes a step of loading, whose time is not charged to timers and whose errors are Node's. */
  <T extends @Nullable Object> T step(Supplier<T> work) {
    try {
      return host.load(work);
    } catch (InvalidPathException invalid) {
      String message = "Invalid module \"" + invalid.getInput() + "\" is not a valid path";
      throw raise(new Unresolved(ERR_INVALID_MODULE_SPECIFIER, message));
    } catch (Unresolved failure) {
      throw raise(failure);
    }
  }

  private Unresolved raise(Unresolved why) {
    host.call(
        "loader/failures",
        "raise",
        why.code.errorType,
        why.code.name(),
        why.getMessage(),
        why.properties.entrySet().stream()
            .map(each -> List.of(each.getKey(), each.getValue()))
            .toList());
    return why;
  }
}
