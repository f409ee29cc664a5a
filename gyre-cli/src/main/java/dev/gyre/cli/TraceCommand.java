package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.Explorer;
import dev.gyre.explore.InvalidToken;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.Echo;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import dev.gyre.trace.output.Perfetto;
import dev.gyre.trace.output.SummaryText;
import dev.gyre.trace.output.Table;
import dev.gyre.trace.record.Recorder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Run a program, and show each callback, queue and phase of the run.",
    preprocessor = TraceCommand.OptionsAnywhere.class,
    sortOptions = false,
    footer = "%nOptions may follow FILE. All that follows -- goes to the script.")
final class TraceCommand implements Callable<Integer> {
  private static final int SECONDS_TO_WRITE = 20;

  @Mixin private Script script = new Script();
  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--summary",
      description = "Print what took longest, what keeps the loop alive, and what never settled.")
  private boolean summary;

  @Option(names = "--json", description = "Print JSON Lines in place of the table.")
  private boolean json;

  @Option(names = "--html", paramLabel = "OUT", description = "Write a page to step through.")
  private @Nullable Path html;

  @Option(names = "--perfetto", paramLabel = "OUT", description = "Write Trace Event JSON.")
  private @Nullable Path perfetto;

  @Option(names = "--real-time", description = "Record a live run, with real durations.")
  private boolean realTime;

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Record the schedule that a token of gyre explore names.")
  private @Nullable String replay;

  @Mixin private RingRun ring = new RingRun();

  @Option(
      names = "--max-callbacks",
      paramLabel = "N",
      description = "Stop after N callbacks (${DEFAULT-VALUE}).")
  private long callbacks = Limits.DEFAULT.callbacks();

  @Option(
      names = "--max-statements",
      paramLabel = "N",
      description = "Stop after N statements in one callback (${DEFAULT-VALUE}).")
  private long statements = Limits.DEFAULT.statements();

  @Option(
      names = "--max-output",
      paramLabel = "MB",
      description = "Stop after this much output (${DEFAULT-VALUE}).")
  private long output = Limits.DEFAULT.output();

  @Option(
      names = "--max-seconds",
      paramLabel = "N",
      description = "Stop after N seconds of real time (${DEFAULT-VALUE}).")
  private long seconds = Limits.DEFAULT.seconds();

  /** People write "gyre trace app.js --html out.html", and mean the option for Gyre. */
  static final class OptionsAnywhere implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
      command
          .parser()
          .stopAtPositional(false)
          .posixClusteredShortOptionsAllowed(false)
          .unmatchedOptionsArePositionalParams(true);
      return false;
    }
  }

  @Override
  public Integer call() {
    checkArguments();
    Program program = script.toProgram();
    if (ring.isAsked()) {
      return ring.run(program, this::writeOfRing);
    }
    JsEngine engine = replay == null ? JsEngine.forOneRun() : new JsEngine();
    Explorer explorer = realTime ? null : new Explorer(engine, program);
    Recorder recorder = new Recorder(limits(explorer));
    Echo echo = new Echo(Terminal.err());
    if (summary) {
      recorder.timed();
    }
    if (summary && !json && html == null && perfetto == null) {
      recorder.summaryOnly(echo);
    }
    CountDownLatch written = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> keepTraceSoFar(recorder, written)));
    try {
      Trace trace =
          explorer == null
              ? recorder.run(engine, RealWorld.discountingWarmUp(RunCommand.workers()), program)
              : record(recorder, explorer);
      echo.endLine();
      write(trace, program);
      return trace.exit().code();
    } finally {
      written.countDown();
    }
  }

  /** The default limits are for a program that may never end, and a replay is known to or not. */
  private Limits limits(@Nullable Explorer explorer) {
    Limits usual;
    try {
      boolean ends = explorer != null && replay != null && explorer.endsByItself(replay);
      usual = ends ? Limits.NONE : Limits.DEFAULT;
    } catch (InvalidToken refused) {
      throw new UsageException(String.valueOf(refused.getMessage()));
    }
    ParseResult given = requireNonNull(spec).commandLine().getParseResult();
    return new Limits(
        given.hasMatchedOption("--max-callbacks") ? callbacks : usual.callbacks(),
        given.hasMatchedOption("--max-statements") ? statements : usual.statements(),
        given.hasMatchedOption("--max-output") ? output : usual.output(),
        given.hasMatchedOption("--max-seconds") ? seconds : usual.seconds());
  }

  private Trace record(Recorder recorder, Explorer explorer) {
    try {
      return replay == null ? explorer.trace(recorder) : explorer.trace(replay, recorder);
    } finally {
      explorer.notes().forEach(Terminal::error);
    }
  }

  private void checkArguments() {
    if (realTime && replay != null) {
      throw new UsageException("A replay runs in virtual time. Leave out --real-time.");
    }
    if (Math.min(Math.min(callbacks, statements), Math.min(output, seconds)) < 1) {
      throw new UsageException("A limit must be 1 or more.");
    }
    ring.check(requireNonNull(spec).commandLine().getParseResult());
    String file = script.code != null || script.words.isEmpty() ? null : script.words.get(0);
    if (file != null && file.startsWith("-") && !file.equals("-")) {
      throw new UsageException("Unknown option: '" + file + "'");
    }
    for (Path out : new Path[] {html, perfetto}) {
      if (out != null) {
        Outputs.checkWritable(out, file);
      }
    }
  }

  /** Ctrl-C stops the program, not the command. */
  private static void keepTraceSoFar(Recorder recorder, CountDownLatch written) {
    recorder.interrupt();
    try {
      if (!written.await(SECONDS_TO_WRITE, TimeUnit.SECONDS)) {
        Terminal.error("the program did not stop, so its trace is lost");
      }
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }

  private void writeOfRing(Trace trace) {
    writeFiles(trace);
    if (summary) {
      Outputs.toStandardError(out -> SummaryText.write(trace, Outputs.text(out), false));
    }
  }

  private void writeFiles(Trace trace) {
    if (html != null) {
      Page.Tab tab = new Page.Tab("", JsonLines.toBytes(trace), 0);
      Outputs.toFile(html, out -> Page.write(List.of(tab), out));
    }
    if (perfetto != null) {
      Outputs.toFile(perfetto, out -> Perfetto.write(trace, out));
    }
  }

  private void write(Trace trace, Program program) {
    writeFiles(trace);
    boolean colour = wantsColour(program.env());
    if (json) {
      Outputs.toStandardOutput(out -> JsonLines.write(trace, out));
    }
    if (summary && json) {
      Outputs.toStandardError(out -> SummaryText.write(trace, Outputs.text(out), false));
    } else if (summary) {
      Outputs.toStandardOutput(out -> SummaryText.write(trace, Outputs.text(out), colour));
    } else if (!json && html == null && perfetto == null) {
      Outputs.toStandardOutput(out -> Table.write(trace, Outputs.text(out), colour));
    } else {
      reportTrouble(trace);
    }
  }

  /** Without the table, nothing else would tell of a run that went wrong. */
  private static void reportTrouble(Trace trace) {
    String complaint = "";
    for (Event event : trace.events()) {
      if (event instanceof Event.Stopped stopped) {
        Terminal.error(Table.explain(stopped));
        return;
      } else if (event instanceof Event.Exit exit && isSudden(exit)) {
        Terminal.error(exit.message());
        return;
      } else if (event instanceof Event.Output written && written.stderr()) {
        complaint = written.text();
      }
    }
    if (trace.exit().code() != 0) {
      complaint.lines().map(Table::printable).forEach(Terminal.err()::println);
      Terminal.error("the program exited with code " + trace.exit().code());
    }
  }

  private static boolean isSudden(Event.Exit exit) {
    return exit.by() != null && exit.by() != Event.Cause.EXIT;
  }

  static boolean wantsColour(Map<String, String> env) {
    return Terminal.isTerminal(1)
        && env.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(env.get("TERM"));
  }
}
