package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.Facts;
import dev.gyre.node.options.BadOption;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.options.Flags;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a program was started, and how it ends. */
@Binding("process")
@SuppressWarnings("DoNotCallSuggester") // To throw is how a program ends.
public final class ProcessBinding {
  /** The ways in which a program can end itself at once. */
  public enum Departure {
    EXIT,
    ABORT,
    SIGNAL
  }

  /** As a shell reports a process that SIGABRT ended. */
  private static final int ABORTED = 134;

  @Js
  final @Ts("[kind: 'file' | 'eval' | 'stdin' | 'hosted' | 'tests', text: string]") List<String>
      entry;

  @Js final List<String> args;
  @Js final String execPath;
  @Js final List<String> execArgv;

  /** Tells whether start/flags.js has anything to do. */
  @Js final boolean hasFlags;

  /** Tells whether a parent has left a channel for messages. */
  @Js final boolean isForked;

  /** Filled by start/flags.js. */
  @Js
  final @Ts("NodeFlags") Map<String, Object> flags = Map.of();

  @Js final String osName = Facts.OS_NAME;
  @Js final String osArch = Facts.OS_ARCH;

  private final Host host;
  private String argv0;
  private CommandLine commandLine = new CommandLine(List.of(), List.of());
  private Consumer<Departure> onDeparture = how -> {};
  private @Nullable Departure departure;

  ProcessBinding(Host host) {
    this.host = host;
    entry = describe(host.program().entry());
    args = host.program().arguments();
    execPath = host.program().execPath();
    argv0 = execPath;
    execArgv = host.program().execArgv();
    isForked = host.program().env().containsKey("NODE_CHANNEL_FD");
    boolean isPlain = execArgv.isEmpty() || execArgv.equals(List.of("-e", entry.get(1)));
    hasFlags = !isPlain || host.program().env().containsKey("NODE_OPTIONS");
  }

  /** Returns the values of the flags, or the message for a bad one. */
  @Js
  @Ts("NodeFlags | string")
  Object readFlags(String nodeOptions) {
    try {
      commandLine = CommandLine.parse(execArgv).under(nodeOptions);
      return commandLine.values();
    } catch (BadOption bad) {
      return String.valueOf(bad.getMessage());
    }
  }

  /** Returns the flags that name a file of variables, in their order. */
  @Js
  @Ts("{ name: string, value: string }[]")
  Object envFiles() {
    return commandLine.flags().stream()
        .filter(flag -> flag.name().startsWith("env-file"))
        .map(flag -> Map.of("name", flag.name(), "value", flag.value()))
        .toList();
  }

  /** Returns the flags in force, those of NODE_OPTIONS included. */
  public CommandLine commandLine() {
    return commandLine;
  }

  /** Returns the words of execArgv, but for the flags that are named. */
  @Js
  List<String> flagsWithout(List<String> names) {
    return CommandLine.parse(execArgv).wordsWithout(names);
  }

  /** Returns the words of the flags in force that are named. */
  @Js
  List<String> flagsNamed(List<String> names) {
    return commandLine.flags().stream()
        .filter(flag -> names.contains(flag.name()))
        .flatMap(flag -> flag.words().stream())
        .toList();
  }

  @Js
  static List<String> flagsForEnvironment() {
    return Flags.forEnvironment();
  }

  @Js
  static void collectGarbage() {
    System.gc();
  }

  @Js
  Map<String, String> env() {
    return host.program().env();
  }

  @Js
  String argv0() {
    return argv0;
  }

  /** Sets the name that the command was called by. */
  public void callItself(String name) {
    argv0 = name;
  }

  @Js
  boolean beganWith(String variable) {
    return host.program().env().containsKey(variable);
  }

  @Js
  long pid() {
    return host.machine().process().pid();
  }

  @Js
  String cwd() {
    return host.storage().cwd().toString();
  }

  @Js
  static @Nullable Site siteOfError(Object value) {
    return Site.ofError(value);
  }

  /** Tells the host of the error that ends the program. */
  @Js
  void fatal(Object error) {
    host.reportFatal(new Thrown(error, Site.ofError(error)));
  }

  @Js
  @Ts("never")
  Object exit(int code) {
    throw depart(Departure.EXIT, code);
  }

  @Js
  @Ts("never")
  Object abort() {
    throw depart(Departure.ABORT, ABORTED);
  }

  Exit depart(Departure how, int code) {
    departure = how;
    onDeparture.accept(how);
    return new Exit(code);
  }

  /** Has {@code listener} hear that the program ends itself, while that call is on the stack. */
  public void onDeparture(Consumer<Departure> listener) {
    onDeparture = listener;
  }

  /** Returns how the program ended itself, or null if it has not. */
  public @Nullable Departure departure() {
    return departure;
  }

  private static List<String> describe(Program.Entry entry) {
    if (entry instanceof Program.File file) {
      return List.of("file", file.path());
    } else if (entry instanceof Program.Eval eval) {
      return List.of("eval", eval.code());
    } else if (entry instanceof Program.Hosted) {
      return List.of("hosted", "");
    } else if (entry instanceof Program.Tests) {
      return List.of("tests", "");
    }
    return List.of("stdin", ((Program.Stdin) entry).code());
  }
}
