package dev.gyre.cli;

import dev.gyre.node.host.Program;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.options.Flag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a script and Node's flags for it, for every command that runs one. */
final class Script {
  @Option(
      names = {"-e", "--eval"},
      paramLabel = "CODE",
      description = "Run CODE in place of a file. Node's other flags, such as -r, work too.")
  @Nullable String code;

  @Parameters(
      paramLabel = "FILE [ARGS]",
      hideParamSyntax = true,
      description = "The script, or - for standard input, and its arguments.")
  List<String> words = new ArrayList<>();

  private final List<Flag> flags = new ArrayList<>();

  /** Takes Node's flags from among the options that precede the script, and returns the rest. */
  List<String> takeFlags(List<String> args, CommandSpec command) {
    List<String> left = new ArrayList<>();
    List<String> rest = args;
    while (!rest.isEmpty() && rest.get(0).matches("(?s)-(?!-?$).*")) {
      int length;
      if (Flag.isKnown(rest.get(0))) {
        Flag flag = Flag.read(rest);
        flags.add(flag);
        length = flag.words().size();
      } else {
        OptionSpec own = command.optionsMap().get(rest.get(0));
        length = own == null || own.typeInfo().isBoolean() ? 1 : Math.min(2, rest.size());
        left.addAll(rest.subList(0, length));
      }
      rest = rest.subList(length, rest.size());
    }
    if (new CommandLine(flags, rest).values().containsKey("eval")) {
      // This tells the command that no word names a file. The code itself is among the flags.
      left.add(0, "--eval=CODE");
    }
    left.addAll(rest);
    return left;
  }

  /** Returns the words that would run this script again, with CODE in the place of any code. */
  List<String> toRepeat() {
    List<String> all = new CommandLine(flags, words).wordsWithout(List.of("eval", "print"));
    if (code != null) {
      boolean prints = flags.stream().anyMatch(flag -> flag.name().equals("print"));
      all.addAll(List.of(prints ? "-p" : "-e", "CODE"));
    }
    all.addAll(words);
    return all;
  }

  Program toProgram() {
    List<Flag> all = new ArrayList<>(flags);
    if (code != null && !new CommandLine(flags, words).values().containsKey("eval")) {
      all.add(new Flag("eval", code, List.of("-e", code)));
    } else if (words.isEmpty() && flags.isEmpty()) {
      throw new UsageException("Name a script, give one with -e CODE, or pass - to pipe one in.");
    }
    return Terminal.program(new CommandLine(all, words));
  }
}
