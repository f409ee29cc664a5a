package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.node.process.SignalsBinding;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.record.Ring;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/**
 * What {@code trace --ring} does: runs a program as {@code run} would, and saves its last
 * callbacks.
 */
final class RingRun {
  private static final Map<String, Integer> ENDINGS = Map.of("SIGINT", 2, "SIGTERM", 15);
  private static final int SECONDS_BEFORE_THE_END = 3;

  private static final List<String> SIGNALS = List.of("SIGUSR1", "SIGUSR2", "SIGHUP", "SIGQUIT");
  private static final List<Integer> NUMBERS = List.of(10, 12, 1, 3);

  @Option(
      names = "--ring",
      paramLabel = "N",
      description =
          "Run live with no limits, and save the last N callbacks at a signal and at the end.")
  private @Nullable Integer size;

  @Option(
      names = "--ring-signal",
      paramLabel = "NAME",
      description = "That signal (${DEFAULT-VALUE}).")
  private String signal = "SIGUSR2";

  @Option(names = "--ring-dir", paramLabel = "DIR", description = "Where to save them (here).")
  private Path folder = Path.of("");

  private Consumer<Trace> otherOutputs = trace -> {};
  private CompletableFuture<Void> saving = CompletableFuture.completedFuture(null);
  private int saved;

  boolean isAsked() {
    return size != null;
  }

  void check(ParseResult given) {
    for (OptionSpec option : given.matchedOptions()) {
      String name = option.longestName();
      if (size == null && name.startsWith("--ring-")) {
        throw new UsageException(name + " goes with --ring N.");
      } else if (size != null && name.matches("--max-.*|--replay|--json")) {
        throw new UsageException(
            "A ring runs live, with no limits, and saves JSON Lines by itself. Leave out "
                + name
                + ".");
      }
    }
    signal = "SIG" + signal.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
    if (size != null && (size < 1 || size > Ring.LARGEST)) {
      throw new UsageException("A ring keeps from 1 to 1,000,000 callbacks.");
    } else if (!SIGNALS.contains(signal)) {
      throw new UsageException(
          "The ring's signal must be one of " + String.join(", ", SIGNALS) + ".");
    } else if (size != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new UsageException(
          "Cannot write in " + folder.toAbsolutePath() + ". Name a folder with --ring-dir.");
    }
  }

  int run(Program program, Consumer<Trace> alsoWrite) {
    otherOutputs = alsoWrite;
    Ring ring = new Ring(requireNonNull(size));
    return RunCommand.runWith(
        program,
        host -> prepare(host, ring),
        () -> {
          saving.join();
          save(ring.snapshot());
        });
  }

  /**
   * A listener of the program's takes a signal's place, and the trace is then saved at its exit.
   */
  private void prepare(Host host, Ring ring) {
    ring.attach(host);
    host.binding(SignalsBinding.class)
        .standIn(NUMBERS.get(SIGNALS.indexOf(signal)), () -> saveWhenTaken(ring.snapshot()));
    OsProcess process = host.machine().process();
    var unused = process.hear(signal, () -> save(ring.snapshot()));
    ENDINGS.forEach(
        (name, number) ->
            process.hear(
                name,
                () -> {
                  save(ring.snapshot().orTimeout(SECONDS_BEFORE_THE_END, TimeUnit.SECONDS));
                  host.crash();
                  process.die(number);
                }));
    Terminal.error(
        "to save the last callbacks: kill -" + signal.substring(3) + " " + process.pid());
  }

  /** The loop's own thread cannot wait for a snapshot, since it is what takes one. */
  private void saveWhenTaken(CompletableFuture<Trace> snapshot) {
    saving = saving.thenRunAsync(() -> save(snapshot));
  }

  /** A trace that cannot be saved is no reason to end a live program. */
  private void save(CompletableFuture<Trace> snapshot) {
    try {
      write(snapshot.join());
    } catch (CompletionException stuck) {
      Terminal.error("the program is blocked in a call, so its trace is lost");
    } catch (UsageException failed) {
      Terminal.error(String.valueOf(failed.getMessage()));
    }
  }

  private synchronized void write(Trace trace) {
    Path file;
    do {
      file = folder.resolve("gyre-" + ProcessHandle.current().pid() + "-" + ++saved + ".jsonl");
    } while (Files.exists(file));
    Outputs.toFile(file, out -> JsonLines.write(trace, out));
    otherOutputs.accept(trace);
  }
}
