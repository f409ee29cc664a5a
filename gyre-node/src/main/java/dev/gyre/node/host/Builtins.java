package dev.gyre.node.host;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.engine.Realm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads Gyre's own JavaScript and its bindings, each on first use and at no charge to timers. */
public final class Builtins {
  private static final List<String> PARAMETERS = List.of("exports", "require", "module", "binding");

  private final Host host;
  private final Map<Class<?>, Binding> bindings = new HashMap<>();
  private @Nullable Object require;

  Builtins(Host host) {
    this.host = host;
  }

  /** Returns the exports of a module under {@code src/main/js}, such as {@code internal/main}. */
  public Object require(String id) {
    Realm realm = host.realm();
    if (require == null) {
      Binding.Exports natives = new Binding.Exports();
      natives.function("compile", arguments -> compile(arguments.string(0)));
      natives.function("resolve", arguments -> resolve(arguments.string(0), arguments.string(1)));
      natives.function("link", arguments -> link(arguments.string(0)));
      natives.function("warmUp", arguments -> warmUp(arguments.value(0)));
      NativeFunction binding = arguments -> natives.members;
      Object module = realm.toJs(Map.of());
      realm.call(requireNonNull(compile("internal/builtins")), null, null, null, module, binding);
      require = realm.get(realm.get(module, "exports"), "load");
    }
    return realm.call(require, null, id);
  }

  /** Returns this program's one instance of a binding, so that bindings can share state. */
  public <T extends Binding> T binding(Class<T> type) {
    Binding binding = bindings.get(type);
    if (binding == null) {
      try {
        binding = type.getConstructor(Host.class).newInstance(host);
      } catch (ReflectiveOperationException broken) {
        throw new LinkageError("Cannot create " + type.getName(), broken);
      }
      bindings.put(type, binding);
    }
    return type.cast(binding);
  }

  private Object warmUp(Object function) {
    return host.loop().clock().warmUp(() -> host.realm().call(function, null));
  }

  /** Returns the id that a relative path, or the name of a bundled library, means in a module. */
  private static String resolve(String from, String request) {
    if (!request.startsWith(".")) {
      return "npm/" + request;
    }
    int folderEnd = from.lastIndexOf('/');
    int at = request.startsWith("./") ? 2 : 0;
    for (; request.startsWith("../", at); at += 3) {
      folderEnd = from.lastIndexOf('/', folderEnd - 1);
    }
    return from.substring(0, folderEnd + 1) + request.substring(at);
  }

  private @Nullable Object compile(String id) {
    String text = host.realm().resource("/dev/gyre/node/js/" + id + ".js");
    return text == null ? null : host.realm().compileFunction(text, "node:" + id, PARAMETERS);
  }

  private Map<String, Object> link(String name) {
    int slash = name.indexOf('/');
    String owner = slash < 0 ? name : name.substring(0, slash);
    String type = Character.toUpperCase(name.charAt(slash + 1)) + name.substring(slash + 2);
    Binding.Exports exports = new Binding.Exports();
    try {
      binding(
              Class.forName("dev.gyre.node." + owner + "." + type + "Binding")
                  .asSubclass(Binding.class))
          .export(exports);
    } catch (ClassNotFoundException missing) {
      throw new LinkageError("No binding is named " + name, missing);
    }
    return exports.members;
  }
}
