package dev.gyre.node.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.JsError;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, reads and compiles the program's modules. */
public final class LoaderBinding implements Binding {
  private static final List<String> COMMONJS_PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");

  private final Host host;

  public LoaderBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    exports.function("realFile", args -> realFile(args.string(0)));
    exports.function("read", args -> read(args.string(0)));
    exports.function("compile", args -> compile(args.string(0), args.string(1)));
  }

  /** Returns the path with its links resolved, or null if no file is there. */
  private @Nullable String realFile(String name) {
    try {
      Path path = host.resolve(name);
      return Files.exists(path) && !Files.isDirectory(path) ? path.toRealPath().toString() : null;
    } catch (IOException | InvalidPathException absent) {
      return null;
    }
  }

  private String read(String name) {
    try {
      return new String(Files.readAllBytes(host.resolve(name)), UTF_8);
    } catch (IOException unreadable) {
      throw new JsError(JsError.Type.ERROR, "Cannot read the module '" + name + "'");
    }
  }

  private Object compile(String code, String file) {
    return host.loop()
        .clock()
        .warmUp(() -> host.realm().compileFunction(code, file, COMMONJS_PARAMETERS));
  }
}
