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
 * @param execArgv Node's flags, as they would stand before the script on a command line
 */
public record Program(
    Entry entry,
    List<String> arguments,
    Map<String, String> env,
    Path cwd,
    String execPath,
    Stdio stdio,
    List<String> execArgv) {

  /** Makes a program with no flags. */
  public Program(
      Entry entry,
      List<String> arguments,
      Map<String, String> env,
      Path cwd,
      String execPath,
      Stdio stdio) {
    this(
        entry,
        arguments,
        env,
        cwd,
        execPath,
        stdio,
        entry instanceof Eval eval ? List.of("-e", eval.code()) : List.of());
  }

  /** Returns this program in another folder, with other streams. */
  public Program at(Path folder, Stdio streams) {
    return new Program(entry, arguments, env, folder, execPath, streams, execArgv);
  }

  public Program withStdio(Stdio other) {
    return at(cwd, other);
  }

  /** A main script. */
  public sealed interface Entry {}

  /** A script in a file, found as {@code require} would find it. */
  public record File(String path) implements Entry {}

  /** A script given on the command line. */
  public record Eval(String code) implements Entry {}

  /** No script: a Java host calls into the program, and keeps it alive. */
  public record Hosted() implements Entry {}

  /** Node's test runner. The arguments name the test files. */
  public record Tests() implements Entry {}

  /** A script that came from standard input. */
  public record Stdin(String code) implements Entry {}
}
