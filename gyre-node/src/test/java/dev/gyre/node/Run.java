package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The outcome of a program that ran inside the test's JVM. */
public record Run(int exitCode, String stdout, String stderr) {
  public static final JsEngine ENGINE = new JsEngine();

  /** Runs code in virtual time. */
  public static Run of(String code) {
    return of(new Program.Eval(code), new VirtualWorld(), Path.of("").toAbsolutePath());
  }

  public static Run of(Program.Entry entry, World world, Path cwd) {
    return of(ENGINE, entry, world, cwd);
  }

  static Run of(JsEngine engine, Program.Entry entry, World world, Path cwd) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), out, err, descriptor -> false);
    Program program = new Program(entry, List.of(), Map.of(), cwd, "gyre", stdio);
    int exitCode = new Spec(engine, Machine.real(world), program).run();
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
