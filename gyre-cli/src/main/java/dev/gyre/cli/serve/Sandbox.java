package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.gyre.explore.Explorer;
import dev.gyre.explore.InvalidToken;
import dev.gyre.explore.compare.Parting;
import dev.gyre.explore.report.HtmlReport;
import dev.gyre.explore.report.JsonReport;
import dev.gyre.loop.steering.Unsearchable;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;

/** Runs a job's script in virtual time, on a disk that holds nothing else. */
final class Sandbox {
  private static final String FOLDER = "/playground";
  private static final String FILE = "main.js";

  private static final Configuration DISK =
      Configuration.unix().toBuilder().setWorkingDirectory(FOLDER).build();

  private JsEngine engine = new JsEngine();

  byte[] perform(Job job) throws Refusal, IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    try (FileSystem disk = Jimfs.newFileSystem(DISK)) {
      Explorer explorer = install(job.source(), disk);
      switch (job.kind()) {
        case RUN -> writeJson(trace(explorer, job.replays()), answer);
        case RUN_AS_PAGE -> Page.write(List.of(trace(explorer, job.replays())), answer);
        case ORDERS -> JsonReport.write(explorer.explore(Caps.SEARCH), answer);
        case ORDERS_AS_PAGE -> HtmlReport.write(explorer, explorer.explore(Caps.SEARCH), answer);
      }
    } catch (InvalidToken | Unsearchable refused) {
      throw Refusal.ofScript(String.valueOf(refused.getMessage()));
    }
    if (answer.size() > Caps.ANSWER_BYTES) {
      throw Refusal.ofScript("The result is over " + Caps.ANSWER_BYTES / 1_000_000 + " MB.");
    }
    return answer.toByteArray();
  }

  private Explorer install(String source, FileSystem disk) throws IOException {
    Path folder = disk.getPath(FOLDER);
    Path script = Files.writeString(folder.resolve(FILE), source);
    Path temporary = Files.createDirectory(disk.getPath("/tmp"));
    // The real time would make a replay differ from the run that it repeats.
    for (Path path : List.of(script, temporary, folder, disk.getPath("/"))) {
      Files.setLastModifiedTime(path, FileTime.fromMillis(0));
    }
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), none, none, descriptor -> false);
    Program program =
        new Program(new Program.File(FILE), List.of(), Map.of(), folder, "gyre", stdio);
    return new Explorer(
        engine, program, Caps.SCHEDULE, spec -> spec.restrictedTo(Permissions.NO_RIGHTS));
  }

  private static Page.Tab trace(Explorer explorer, List<String> replays) {
    List<Trace> traces =
        replays.isEmpty()
            ? List.of(explorer.trace(new Recorder(Caps.TRACE)))
            : replays.stream()
                .map(token -> explorer.trace(token, new Recorder(Caps.TRACE)))
                .toList();
    int event = traces.size() > 1 ? Parting.of(traces.get(0), traces.get(1)) : 0;
    return new Page.Tab("", JsonLines.toBytes(traces.get(0)), event);
  }

  private static void writeJson(Page.Tab tab, OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("event", tab.event());
      json.writeStringField("trace", new String(tab.jsonLines(), UTF_8));
      json.writeEndObject();
    }
  }

  /** The engine keeps the code of past scripts, which must not use up the next one's memory. */
  void tidy() {
    if (isHeapHalfFull()) {
      System.gc();
      if (isHeapHalfFull()) {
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
