package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a script, for every command that runs one. */
final class Script {
  @Option(
      names = {"-e", "--eval"},
      paramLabel = "CODE",
      description = "Run CODE in place of a file.")
  @Nullable String code;

  @Parameters(
      paramLabel = "FILE [ARGS]",
      hideParamSyntax = true,
      description = "The script, or - for standard input, and its arguments.")
  List<String> words = new ArrayList<>();

  Program toProgram() {
    if (code != null) {
      return Terminal.program(new Program.Eval(code), words);
    } else if (words.isEmpty()) {
      throw new UsageException("Name a script, give one with -e CODE, or pass - to pipe one in.");
    }
    String file = words.get(0);
    return Terminal.program(
        file.equals("-") ? new Program.Stdin(readStandardInput()) : new Program.File(file),
        words.subList(1, words.size()));
  }

  private static String readStandardInput() {
    try {
      return new String(System.in.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UsageException("Cannot read standard input: " + unreadable.getMessage());
    }
  }
}
