package dev.gyre.cli;

import dev.gyre.trace.output.Page;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.output.SummaryText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "view",
    description = "Make the page or the summary of a trace that was saved.",
    preprocessor = TraceCommand.OptionsAnywhere.class)
final class ViewCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TRACE", description = "The saved trace, or - for standard input.")
  private String trace = "";

  @Option(
      names = {"-o", "--html"},
      paramLabel = "OUT",
      description = "Where to write the page. By default, beside TRACE, ending in .html.")
  private @Nullable Path html;

  @Option(names = "--summary", description = "Print its summary, and write a page only with -o.")
  private boolean summary;

  @Override
  public Integer call() {
    boolean piped = trace.equals("-");
    SavedTrace.Opened opened = read(piped);
    if (summary) {
      boolean colour = TraceCommand.wantsColour(System.getenv());
      Outputs.toStandardOutput(
          out -> SummaryText.write(opened.outline(), Outputs.text(out), colour));
      if (html == null) {
        return 0;
      }
    }
    Page.Tab tab = new Page.Tab("", opened.jsonLines(), 0);
    String stem = piped ? "trace" : trace.replaceFirst("\\.(jsonl|ndjson|json|trace)$", "");
    Path out = html == null ? Path.of(stem + ".html") : html;
    Outputs.checkWritable(out, trace);
    Outputs.toFile(out, page -> Page.write(List.of(tab), page));
    return 0;
  }

  private SavedTrace.Opened read(boolean piped) {
    String name = piped ? "Standard input" : trace;
    try (InputStream in = piped ? System.in : Files.newInputStream(Path.of(trace))) {
      return SavedTrace.open(in);
    } catch (SavedTrace.Invalid invalid) {
      throw new UsageException(
          name + " " + invalid.getMessage() + ". Save a trace with: gyre trace --json FILE");
    } catch (IOException unreadable) {
      throw new UsageException("Cannot read " + name + ": " + Outputs.reason(unreadable));
    }
  }
}
