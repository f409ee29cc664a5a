package dev.gyre.node.kernel;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.NativeFunction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The Java half of a built-in module. JavaScript's {@code binding('fs')} loads the class {@code
 * dev.gyre.node.fs.FsBinding}, and {@code binding('fs/watch')} loads {@code
 * dev.gyre.node.fs.WatchBinding}, each once and on first use. It needs a public constructor that
 * takes the {@link Host}, and a declaration in {@code src/main/js/internal/bindings}.
 */
public interface OldBinding {
  void export(Exports exports);

  /** What a binding gives to JavaScript. */
  final class Exports {
    final Map<String, Object> members = new LinkedHashMap<>();

    Exports() {}

    public void function(String name, NativeFunction function) {
      members.put(name, function);
    }

    /** Exports a function that returns undefined. */
    public void action(String name, Consumer<Arguments> action) {
      function(
          name,
          arguments -> {
            action.accept(arguments);
            return null;
          });
    }

    public void value(String name, Object value) {
      members.put(name, value);
    }
  }
}
