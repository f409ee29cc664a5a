package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Realm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads Gyre's own JavaScript and its bindings, each on first use and at no charge to timers. */
@Binding("builtins")
final class Builtins {
  private static final List<String> PARAMETERS = List.of("exports", "require", "module", "binding");
  private static final String SCHEME = "node:";

  @Js final String globals = Catalog.GLOBALS;
  @Js final String enumerableGlobals = Catalog.ENUMERABLE_GLOBALS;

  /** The ids of the files that have been loaded, in order. */
  final List<String> loaded = new ArrayList<>();

  private final Host host;
  private @Nullable Object require;

  Builtins(Host host) {
    this.host = host;
  }

  Object require(String id) {
    Realm realm = host.realm();
    if (require == null) {
      NativeFunction binding = arguments -> link("builtins");
      Object module = realm.toJs(Map.of());
      realm.call(requireNonNull(compile("kernel/builtins")), null, null, null, module, binding);
      require = realm.get(realm.get(module, "exports"), "load");
    }
    return realm.call(require, null, id);
  }

  @Js
  @Ts("any")
  Object warmUp(@Ts("() => unknown") Object work) {
    return host.load(() -> host.realm().call(work, null));
  }

  /** Returns the id that a request means in the file whose id is {@code from}. */
  @Js
  static String resolve(String from, String request) {
    if (request.startsWith(SCHEME)) {
      String file = fileOfModule(request.substring(SCHEME.length()));
      return file == null ? request : file;
    } else if (!request.startsWith(".")) {
      return "npm/" + request;
    }
    int folderEnd = from.lastIndexOf('/');
    int at = request.startsWith("./") ? 2 : 0;
    for (; request.startsWith("../", at); at += 3) {
      folderEnd = from.lastIndexOf('/', folderEnd - 1);
    }
    return from.substring(0, folderEnd + 1) + request.substring(at);
  }

  @Js
  static @Nullable String fileOfModule(String name) {
    return Catalog.fileOfModule(name);
  }

  @Js
  static String fileOfGlobal(String name) {
    return Catalog.fileOfGlobal(name);
  }

  /** A stack names a file as Node would: by its module, or else as an internal one. */
  @Js
  @Nullable
  @Ts("BuiltinBody")
  Object compile(String id) {
    String text = host.realm().resource("/dev/gyre/node/" + id + ".js");
    if (text != null) {
      loaded.add(id);
    }
    String module = Catalog.moduleInFile(id);
    String name = module != null ? module : id.startsWith("npm/") ? id : "internal/" + id;
    return text == null ? null : host.realm().compileFunction(text, SCHEME + name, PARAMETERS);
  }

  @Js
  @Ts("object")
  Object link(String name) {
    return requireNonNull(Catalog.members(name, host), name);
  }
}
