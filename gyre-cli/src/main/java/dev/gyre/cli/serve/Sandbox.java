package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.gyre.explore.Exploration;
import dev.gyre.explore.Exploration.Progress;
import dev.gyre.explore.Explorer;
import dev.gyre.explore.InvalidToken;
import dev.gyre.explore.compare.Parting;
import dev.gyre.explore.report.HtmlReport;
import dev.gyre.loop.steering.Unsearchable;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.node.permissions.Right;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a job's script in virtual time, on a disk that holds nothing else. */
final class Sandbox {
  private static final String FOLDER = "/playground";

  private static final Configuration DISK =
      Configuration.unix().toBuilder().setWorkingDirectory(FOLDER).build();

  /** A worker shares its script's disk, network and limits. */
  private static final Permissions RIGHTS =
      new Permissions(Optional.empty(), Optional.empty(), Set.of(Right.WORKERS));

  private record Searched(Job.Script script, FileSystem disk, Explorer explorer) {}

  private JsEngine engine = new JsEngine();
  private @Nullable Searched last;

  /** Returns the answer. It comes early, and is of no use, if {@code unwanted} completes. */
  byte[] perform(Job job, CompletableFuture<?> unwanted) throws IOException {
    try {
      byte[] answer = job.kind() == Job.Kind.RUN ? run(job, unwanted) : search(job, unwanted);
      return answer.length <= Caps.ANSWER_BYTES
          ? answer
          : Answer.problem("The result is over " + Caps.ANSWER_BYTES / 1_000_000 + " MB.");
    } catch (InvalidToken | Unsearchable refused) {
      return Answer.problem(String.valueOf(refused.getMessage()));
    }
  }

  private byte[] run(Job job, CompletableFuture<?> unwanted) throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(DISK)) {
      Explorer explorer = install(job.script(), disk);
      List<String> replays = job.replays();
      if (replays.isEmpty()) {
        return Answer.of(explorer.trace(recorder(unwanted)), 0);
      }
      Trace trace = explorer.trace(replays.get(0), recorder(unwanted));
      if (trace.firstDelay() >= 0 || replays.size() == 1) {
        return Answer.of(trace, Math.max(0, trace.firstDelay()));
      }
      Trace other = explorer.trace(replays.get(1), recorder(unwanted));
      return Answer.of(trace, Parting.of(trace, other));
    }
  }

  private static Recorder recorder(CompletableFuture<?> unwanted) {
    Recorder recorder = new Recorder(Caps.TRACE);
    var unused = unwanted.thenRun(recorder::interrupt);
    return recorder;
  }

  private byte[] search(Job job, CompletableFuture<?> unwanted) throws IOException {
    Searched before = last;
    boolean goesOn =
        job.kind() == Job.Kind.SEARCH_ON && before != null && before.script().equals(job.script());
    Explorer explorer = (goesOn ? requireNonNull(before) : begin(job.script())).explorer();
    Consumer<Progress> listener =
        progress -> {
          if (unwanted.isDone()) {
            explorer.stop();
          }
        };
    Exploration found =
        goesOn
            ? explorer.exploreOn(Caps.SEARCH.time(), listener)
            : explorer.explore(Caps.SEARCH, listener);
    return HtmlReport.cardsOf(found).getBytes(UTF_8);
  }

  private Searched begin(Job.Script script) throws IOException {
    forget();
    FileSystem disk = Jimfs.newFileSystem(DISK);
    last = new Searched(script, disk, install(script, disk));
    return last;
  }

  private void forget() throws IOException {
    if (last != null) {
      last.disk().close();
      last = null;
    }
  }

  private Explorer install(Job.Script source, FileSystem disk) throws IOException {
    Path folder = disk.getPath(FOLDER);
    Path script = Files.writeString(folder.resolve(source.file()), source.text());
    Path temporary = Files.createDirectory(disk.getPath("/tmp"));
    // The real time would make a replay differ from the run that it repeats.
    for (Path path : List.of(script, temporary, folder, disk.getPath("/"))) {
      Files.setLastModifiedTime(path, FileTime.fromMillis(0));
    }
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), none, none, descriptor -> false);
    Program program =
        new Program(new Program.File(source.file()), List.of(), Map.of(), folder, "gyre", stdio);
    return new Explorer(engine, program, Caps.SCHEDULE, spec -> spec.restrictedTo(RIGHTS));
  }

  /** The engine keeps the code of past scripts, which must not use up the next one's memory. */
  void tidy() throws IOException {
    if (isHeapHalfFull()) {
      System.gc();
      if (isHeapHalfFull()) {
        forget();
        engine.close();
        engine = new JsEngine();
      }
    }
  }

  private static boolean isHeapHalfFull() {
    Runtime jvm = Runtime.getRuntime();
    return jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 2;
  }
}
