package dev.gyre.explore.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.disk.ScratchDisk;
import dev.gyre.explore.disk.Snapshot;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.suite.Conductor;
import dev.gyre.node.suite.Conductor.Brief;
import dev.gyre.node.suite.Conductor.Group;
import dev.gyre.node.suite.SuiteBinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A folder with tests, as every runtime of one search sees it. Any thread may use it. */
public final class Project {
  /** The runners, in the order in which a token numbers them. */
  public static final List<String> RUNNERS = List.of("node", "mocha", "jest", "vitest");

  /** Something about the project or the command line that the user must mend. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
      super(message);
    }
  }

  final Path root;
  final Map<String, String> compiled = new ConcurrentHashMap<>();

  private final JsEngine engine;
  private final Program caller;
  private final List<Path> paths = new ArrayList<>();
  private final Snapshot files;

  /**
   * Takes the project that holds the first of some paths, or else the working directory.
   *
   * @param caller gives the working directory, the environment and the command that started Gyre
   */
  public Project(JsEngine engine, Program caller, List<String> given) {
    this.engine = engine;
    this.caller = caller;
    for (String path : given) {
      try {
        paths.add(caller.cwd().resolve(path).toRealPath());
      } catch (IOException missing) {
        throw new Refusal("There is no file or folder " + path + ".");
      }
    }
    root = rootOf(paths.isEmpty() ? caller.cwd() : paths.get(0));
    if (paths.isEmpty() && !root.equals(caller.cwd())) {
      paths.add(caller.cwd());
    }
    paths.remove(root);
    files = new Snapshot(root);
  }

  /** A package.json that only says which kind its modules are makes no project. */
  private Path rootOf(Path path) {
    for (Path folder = path; folder != null; folder = folder.getParent()) {
      if (isProject(folder.resolve("package.json"))) {
        return folder;
      }
    }
    Path parent = path.getParent();
    boolean isHere = path.startsWith(caller.cwd());
    return isHere ? caller.cwd() : Files.isDirectory(path) || parent == null ? path : parent;
  }

  private static boolean isProject(Path manifest) {
    try {
      String text = new String(Files.readAllBytes(manifest), UTF_8);
      return !text.matches("\\W*type\\W+\\w+\\W*");
    } catch (IOException none) {
      return false;
    }
  }

  /** Returns a path as the user would write it. */
  String shorten(Path file) {
    return (file.startsWith(caller.cwd()) ? caller.cwd().relativize(file) : file).toString();
  }

  /** Finds the test files at the paths, in the order in which their runners would take them. */
  List<TestFile> plan(@Nullable String runner) {
    List<TestFile> found = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    Conductor planner =
        new Conductor() {
          @Override
          public Brief brief() {
            return new Brief(runner, paths.stream().map(Path::toString).toList(), null, "", false);
          }

          @Override
          public void planned(Group group) {
            for (String file : group.files()) {
              found.add(new TestFile(root.resolve(file), group, false));
            }
          }

          @Override
          public void refused(String message) {
            refusals.add(message);
          }

          @Override
          public Map<String, String> compiled() {
            return compiled;
          }
        };
    World world = new Relay(Instant.now());
    ScratchDisk disk = freshDisk(world);
    Output output = new Output();
    int exitCode = spec(world, disk, output.asStdio(), List.of(), List.of(), planner).run();
    if (exitCode != 0 || !refusals.isEmpty()) {
      String ended = "Reading the configuration of the tests ended in this:\n" + output.text();
      throw new Refusal(refusals.isEmpty() ? ended.strip() : refusals.get(0));
    }
    return found;
  }

  ScratchDisk freshDisk(World world) {
    return new ScratchDisk(
        files, name -> world.clock().origin().plusNanos(world.clock().elapsed()));
  }

  /** Returns a runtime that does as {@code conductor} says, and can change nothing outside it. */
  Spec spec(
      World world,
      ScratchDisk disk,
      Stdio stdio,
      List<String> flags,
      List<String> variables,
      Conductor conductor) {
    Map<String, String> env = new TreeMap<>(caller.env());
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      env.put(parts[0], parts[1]);
    }
    List<String> execArgv = new ArrayList<>(flags);
    execArgv.add("--test");
    Program program =
        new Program(
            new Program.Tests(), List.of(), env, disk.cwd(), caller.execPath(), stdio, execArgv);
    return new Spec(engine, Machine.virtual(world), program)
        .with(host -> host.binding(SuiteBinding.class).conductBy(conductor));
  }
}
