package dev.gyre.node.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.Run;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs Node's command lines in a folder, inside the test's JVM and in virtual time. */
public final class Command {
  private static final JsEngine ENGINE = new JsEngine();

  private final Path folder;
  private final Map<String, String> env = new HashMap<>();
  private String input = "";

  public Command(Path folder) {
    this.folder = folder;
  }

  public Command file(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
      return this;
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  public Command env(String name, String value) {
    env.put(name, value);
    return this;
  }

  public Command input(String text) {
    input = text;
    return this;
  }

  public Run run(String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Stdio stdio = new Stdio(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, fd -> false);
    Program program = CommandLine.parse(List.of(words)).toProgram(env, folder, "gyre", stdio);
    int exitCode = new Spec(ENGINE, Machine.real(new VirtualWorld()), program).run();
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Returns a run that printed these lines, and nothing else. */
  public static Run printed(String... lines) {
    return new Run(0, String.join("\n", lines) + "\n", "");
  }
}
