package dev.gyre.trace.record;

import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Trace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records the workers of a program, and its children that are Gyre. Any thread may use it. */
final class Loops {
  private static final String PACKAGES = "/node_modules/";

  /** Where memory is to stay bounded, a program that starts worker after worker keeps its last. */
  private static final int MOST_ENDED = 16;

  private final TreeMap<Integer, Trace.Loop> ended = new TreeMap<>();

  /** Starts to record a loop, but does not yet observe it. */
  static Recording record(Host host, Plan plan, @Nullable Recording first) {
    return host.loop().clock().leaveOut(() -> new Recording(host, plan, ownSources(host), first));
  }

  void follow(Host host, Plan plan, Recording first) {
    Plan whole = new Plan(plan.callbacks(), plan.limits(), plan.isTimed(), false);
    host.onEachChild(
        child -> {
          List<Recording> recording = new ArrayList<>(1);
          // The last to be added runs first, and this must follow the recording's own.
          child.onClose(() -> recording.forEach(each -> add(child, each, plan.keepsAll())));
          recording.add(record(child, whole, first));
          child.loop().observe(recording.get(0));
        });
  }

  private synchronized void add(Host child, Recording recording, boolean keepsAll) {
    Trace trace = recording.finish(recording.endings.code());
    ended.put(child.place().number(), new Trace.Loop(child.place().name(), trace));
    if (!keepsAll && ended.size() > MOST_ENDED) {
      ended.pollFirstEntry();
    }
  }

  synchronized List<Trace.Loop> ended() {
    return List.copyOf(ended.values());
  }

  /**
   * Packages count as built-ins do. Of one that holds the main script, as a test runner does, only
   * that script's folder is the program's own, so that the lines are those of the tests.
   */
  private static Predicate<String> ownSources(Host host) {
    Host first = host;
    for (Host parent = host.parent(); parent != null; parent = parent.parent()) {
      first = parent;
    }
    Path cwd = first.program().cwd();
    String main = first.program().entry() instanceof Program.File file ? file.path() : "";
    String path = (main.startsWith("/") ? main : cwd + "/" + main).replace("/./", "/");
    int depth = depthInPackages(cwd + "/");
    boolean isInAPackage = depthInPackages(path) > depth;
    return new Own(
        depth,
        isInAPackage
            ? path.substring(path.lastIndexOf(PACKAGES), path.lastIndexOf('/') + 1)
            : null);
  }

  /** A record, so that the runs of one engine share their instrumentation. */
  private record Own(int depth, @Nullable String folder) implements Predicate<String> {
    @Override
    public boolean test(String name) {
      return depthInPackages(name) <= depth
          || (folder != null && name.startsWith(folder, name.lastIndexOf(PACKAGES)));
    }
  }

  private static int depthInPackages(String path) {
    int depth = 0;
    for (int at = path.indexOf(PACKAGES); at >= 0; at = path.indexOf(PACKAGES, at + 1)) {
      depth++;
    }
    return depth;
  }
}
