package dev.gyre.cli;

import dev.gyre.node.engine.JsEngine;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "gyre",
    description = "The Node.js event loop, written in Java.",
    customSynopsis = {
      "gyre COMMAND [OPTIONS] FILE [ARGS]",
      "       gyre [NODE'S FLAGS] FILE [ARGS]  (as run)"
    },
    versionProvider = GyreCommand.Version.class,
    subcommands = {
      RunCommand.class,
      TraceCommand.class,
      ExploreCommand.class,
      TestCommand.class,
      ViewCommand.class,
      ServeCommand.class
    },
    footer = "%nSee the options of a command with: gyre COMMAND --help")
final class GyreCommand {
  private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-v", "--version");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "--version"},
      versionHelp = true,
      description = "Show the version, and how JavaScript is run.")
  boolean version;

  static int execute(List<String> args) {
    CommandLine line = new CommandLine(new GyreCommand());
    // What follows the script belongs to the script.
    line.setStopAtPositional(true).setExpandAtFiles(false);
    line.setOut(new PrintWriter(Terminal.out(), true, StandardCharsets.UTF_8));
    line.setErr(new PrintWriter(Terminal.err(), true, StandardCharsets.UTF_8));
    line.setParameterExceptionHandler(
        (problem, words) -> usageError(problem.getMessage(), problem.getCommandLine()));
    line.setExecutionExceptionHandler(
        (problem, command, parsed) ->
            problem instanceof UsageException
                ? usageError(problem.getMessage(), command)
                : Main.reportFault(problem));
    List<String> words = new ArrayList<>(args);
    if (words.isEmpty()) {
      line.usage(line.getErr());
      return UsageException.EXIT_CODE;
    }
    if (!line.getSubcommands().containsKey(words.get(0)) && !OWN_OPTIONS.contains(words.get(0))) {
      words.add(0, "run");
    }
    CommandLine command = line.getSubcommands().get(words.get(0));
    if (command != null && command.getMixins().get("script") instanceof Script script) {
      List<String> own =
          script.takeFlags(List.copyOf(words.subList(1, words.size())), command.getCommandSpec());
      words.subList(1, words.size()).clear();
      words.addAll(own);
    } else if (command != null && command.getCommand() instanceof TestCommand) {
      command.setStopAtPositional(false);
    }
    return line.execute(words.toArray(String[]::new));
  }

  private static int usageError(@Nullable String message, CommandLine command) {
    Terminal.error(message + "\nSee: " + command.getCommandSpec().qualifiedName() + " --help");
    return UsageException.EXIT_CODE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String engine = JsEngine.hasJit() ? "JIT" : "interpreter";
      return new String[] {
        "gyre %s (JDK %s, %s, %s)"
            .formatted(
                GyreCommand.class.getPackage().getImplementationVersion(),
                System.getProperty("java.version"),
                engine,
                System.getProperty("gyre.cache", "no start-up cache"))
      };
    }
  }
}
