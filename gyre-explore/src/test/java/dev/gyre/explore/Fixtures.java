package dev.gyre.explore;

import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The programs in src/test/fixtures, and one engine for all tests. */
final class Fixtures {
  static final JsEngine ENGINE = new JsEngine();
  static final Path FOLDER =
      Path.of(System.getProperty("gyre.root"), "gyre-explore/src/test/fixtures").normalize();

  private Fixtures() {}

  static Explorer explorer(String name, String... arguments) {
    return new Explorer(ENGINE, program(FOLDER, name, arguments));
  }

  static Program program(Path cwd, String name, String... arguments) {
    return program(
        cwd, name, InputStream.nullInputStream(), OutputStream.nullOutputStream(), arguments);
  }

  static Program program(
      Path cwd, String name, InputStream in, OutputStream out, String... arguments) {
    Stdio stdio = new Stdio(in, out, System.err, descriptor -> false);
    return new Program(new Program.File(name), List.of(arguments), Map.of(), cwd, "gyre", stdio);
  }

  /** Returns the program of {@code gyre -e}. */
  static Program evaluating(String code, Map<String, String> env) {
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), none, none, descriptor -> false);
    return new Program(new Program.Eval(code), List.of(), env, FOLDER, "gyre", stdio);
  }

  static String path(String name) {
    return FOLDER.resolve(name).toString();
  }
}
