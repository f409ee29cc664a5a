package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.Exploration;
import dev.gyre.explore.Explorer;
import dev.gyre.explore.report.HtmlReport;
import dev.gyre.explore.report.JsonReport;
import dev.gyre.explore.report.TextReport;
import dev.gyre.loop.search.Bounds;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "explore",
    description = "List every outcome that a program can have, each with a token that replays it.",
    preprocessor = TraceCommand.OptionsAnywhere.class,
    sortOptions = false,
    footer = {
      "%nOptions may follow FILE. All that follows -- goes to the script.",
      "The program's writes stay in memory, and it reaches no network.",
      "The exit code is 1 if any outcome fails."
    })
final class ExploreCommand implements Callable<Integer> {
  private static final double MOST_SECONDS = 30 * 86_400;
  private static final int MOST_THREADS = 256;

  @Mixin private Script script = new Script();

  @Option(names = "--json", description = "Print JSON in place of the text.")
  private boolean json;

  @Option(names = "--html", paramLabel = "OUT", description = "Write the outcomes side by side.")
  private @Nullable Path html;

  @Option(names = "--first-failure", description = "Stop at the first outcome that fails.")
  private boolean firstFailure;

  @Option(names = "--max-seconds", paramLabel = "N", description = "Search for N seconds (20).")
  private double seconds = (double) Bounds.DEFAULT.time().toSeconds();

  @Option(names = "--max-schedules", paramLabel = "N", description = "Try N schedules at most.")
  private long schedules = Bounds.DEFAULT.schedules();

  @Option(
      names = "--max-io",
      paramLabel = "MS|unlimited",
      converter = MaxIo.class,
      description = "Let slow I/O add MS to a schedule in all (600).")
  private Duration io = Bounds.DEFAULT.io();

  @Option(
      names = "--max-stall",
      paramLabel = "MS",
      description = "Let the process stall for MS in all (${DEFAULT-VALUE}).")
  private long stall = Bounds.DEFAULT.stall().toMillis();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed the random schedules of a large search (${DEFAULT-VALUE}).")
  private long seed = Bounds.DEFAULT.seed();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Run N schedules at once (one for each core).")
  private int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());

  @Option(
      names = "--max-callbacks",
      paramLabel = "N",
      description = "Cut off a schedule after N callbacks (${DEFAULT-VALUE}).")
  private long callbacks = Bounds.DEFAULT.callbacks();

  @Option(
      names = "--max-run-seconds",
      paramLabel = "N",
      description = "Cut off a schedule after N seconds of real time (10).")
  private double runSeconds = (double) Explorer.BUDGET.time().toSeconds();

  /** Reads the value of {@code --max-io}. */
  static final class MaxIo implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String value) {
      if (value.equals("unlimited")) {
        return Bounds.UNLIMITED;
      } else if (!value.matches("[0-9]{1,12}")) {
        throw new TypeConversionException(
            "give whole milliseconds or \"unlimited\", not '" + value + "'");
      }
      return Duration.ofMillis(Long.parseLong(value));
    }
  }

  @Override
  public Integer call() {
    checkArguments();
    Program program = script.toProgram();
    Budget limits = Explorer.BUDGET.withTime(duration(runSeconds));
    Explorer explorer = new Explorer(JsEngine.forShortRuns(), program, limits, spec -> spec);
    Bounds bounds =
        new Bounds(
            Duration.ofMillis(stall),
            duration(seconds),
            schedules,
            callbacks,
            seed,
            threads,
            firstFailure,
            io);
    Exploration found;
    try (ProgressLine progress = new ProgressLine(program.env())) {
      found = explorer.explore(bounds, progress::show);
    }
    write(explorer, found, program);
    explorer.notes().forEach(Terminal::error);
    return found.failures() > 0 || !found.isRepeatable() ? 1 : 0;
  }

  private static Duration duration(double seconds) {
    return Duration.ofNanos((long) Math.ceil(seconds * 1e9));
  }

  private void checkArguments() {
    if (!(Math.min(seconds, runSeconds) > 0 && Math.max(seconds, runSeconds) <= MOST_SECONDS)) {
      throw new UsageException("A time limit must be more than 0 seconds, and 30 days at most.");
    } else if (stall < 0 || stall > MOST_SECONDS * 1e3) {
      throw new UsageException("--max-stall must be 0 or more, and 30 days at most.");
    } else if (Math.min(schedules, callbacks) < 1) {
      throw new UsageException("A limit must be 1 or more.");
    } else if (threads < 1 || threads > MOST_THREADS) {
      throw new UsageException("--threads must be from 1 to " + MOST_THREADS + ".");
    }
    String file = script.code != null || script.words.isEmpty() ? null : script.words.get(0);
    if (file != null && file.startsWith("-") && !file.equals("-")) {
      throw new UsageException("Unknown option: '" + file + "'");
    }
    if (html != null) {
      Outputs.checkWritable(html, file);
    }
  }

  private void write(Explorer explorer, Exploration found, Program program) {
    if (json) {
      Outputs.toStandardOutput(out -> JsonReport.write(found, out));
    } else {
      boolean colour = TraceCommand.wantsColour(program.env());
      String text = TextReport.of(found, this::replayCommand, colour);
      Outputs.toStandardOutput(out -> out.write(text.getBytes(UTF_8)));
    }
    if (html != null) {
      Outputs.toFile(html, out -> HtmlReport.write(explorer, found, out));
    }
  }

  private String replayCommand(String token) {
    List<String> words = new ArrayList<>(List.of("gyre", "run", "--replay", token));
    for (String word : script.toRepeat()) {
      words.add(word.matches("[\\w./=:,@%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'");
    }
    return String.join(" ", words);
  }
}
