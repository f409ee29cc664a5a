package dev.gyre.node.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to run, and the surroundings that it sees.
 *
 * @param entry the main script
 * @param arguments what follows the script in {@code process.argv}
 * @param cwd an absolute path, whose file system is the only disk that the program reaches
 * @param execPath the command that started Gyre
 */
public record Program(
    Entry entry,
    List<String> arguments,
    Map<String, String> env,
    Path cwd,
    String execPath,
    Stdio stdio) {

  public Program withStdio(Stdio other) {
    return new Program(entry, arguments, env, cwd, execPath, other);
  }

  /** A main script. */
  public sealed interface Entry {}

  /** A script in a file, found as {@code require} would find it. */
  public record File(String path) implements Entry {}

  /** A script given on the command line. */
  public record Eval(String code) implements Entry {}

  /** No script: a Java host calls into the program, and keeps it alive. */
  public record Hosted() implements Entry {}

  /** A script that came from standard input. */
  public record Stdin(String code) implements Entry {}
}
