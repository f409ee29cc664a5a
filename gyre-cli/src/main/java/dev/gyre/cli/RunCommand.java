package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.node.machine.Seeds;
import dev.gyre.node.options.BadOption;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.node.process.SignalsBinding;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a Node program.")
final class RunCommand implements Callable<Integer> {
  private static final int MOST_WORKERS = 1024;
  private static final List<String> OWN_WORDS =
      List.of("trace", "explore", "test", "view", "serve", "-h", "--help", "-v", "--version");
  private static final String OWN_OPTIONS = "--virtual-time|--replay(=.*)?|-h|--help";

  @Mixin private Script script = new Script();

  @Option(
      names = "--virtual-time",
      description = "Never wait for a timer, and take the same order on every run.")
  private boolean virtualTime;

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Take the order of an outcome of gyre explore. Writes stay in memory.")
  private @Nullable String replay;

  private @Nullable CommandLine line;
  private @Nullable SignalsBinding signals;

  /**
   * Reads the common forms of this command without picocli, whose start-up would add a fifth to
   * theirs. Returns null for any other command line.
   */
  static @Nullable RunCommand parsePlain(List<String> args) {
    RunCommand command = new RunCommand();
    boolean named = !args.isEmpty() && args.get(0).equals("run");
    List<String> rest = args.subList(named ? 1 : 0, args.size());
    if (!rest.isEmpty() && rest.get(0).equals("--virtual-time")) {
      command.virtualTime = true;
      rest = rest.subList(1, rest.size());
    }
    boolean isOwn = rest.isEmpty() ? Terminal.isTerminal(0) : OWN_WORDS.contains(rest.get(0));
    if (named ? rest.isEmpty() : isOwn) {
      return null;
    }
    try {
      command.line = CommandLine.parse(rest);
    } catch (BadOption bad) {
      if (named || rest.stream().anyMatch(word -> word.matches(OWN_OPTIONS))) {
        return null;
      }
      throw bad;
    }
    return command;
  }

  @Override
  public Integer call() {
    Program program = line == null ? script.toProgram() : Terminal.program(line);
    if (replay != null) {
      return Replay.run(replay, program);
    }
    return run(program, host -> {}, () -> {});
  }

  /** Runs a program in real time with a tool, and {@code last} before any signal ends it all. */
  static int runWith(Program program, Consumer<Host> tool, Runnable last) {
    return new RunCommand().run(program, tool, last);
  }

  private int run(Program program, Consumer<Host> tool, Runnable last) {
    World world = virtualTime ? new VirtualWorld() : RealWorld.discountingWarmUp(workers());
    Machine machine = Machine.whole(world, Terminal.descriptors());
    Thread steward = new Thread(() -> lookAfter(machine.process()), "gyre-steward");
    steward.setDaemon(true);
    steward.start();
    int exitCode =
        new Spec(JsEngine.forOneRun(), machine, program).with(this::prepare).with(tool).run();
    last.run();
    requireNonNull(signals).passOnFatalSignal();
    return exitCode;
  }

  /** The first step links the C library, which takes a while that the engine's start can hide. */
  private static void lookAfter(OsProcess process) {
    process.reclaimSignals();
    FullHeap.watch();
  }

  private void prepare(Host host) {
    FullHeap.beforeEnd(host::crash);
    signals = host.binding(SignalsBinding.class);
    host.binding(ProcessBinding.class)
        .callItself(System.getProperty("gyre.argv0", host.program().execPath()));
    if (virtualTime) {
      Seeds.seedMath(host.realm());
    }
  }

  static int workers() {
    String size = System.getenv("UV_THREADPOOL_SIZE");
    return size != null && size.matches("[0-9]{1,9}")
        ? Math.max(1, Math.min(MOST_WORKERS, Integer.parseInt(size)))
        : RealWorld.DEFAULT_WORKERS;
  }
}
