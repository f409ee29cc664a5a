package dev.gyre.node.kernel;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.os.Linux;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** One running program, as its bindings see it. Only the loop's thread may use it. */
public final class Host implements AutoCloseable {
  private final Program program;
  private final World world;
  private final EventLoop loop;
  private final Realm realm;
  private final Map<Class<?>, Object> bindings = new HashMap<>();
  private final ArrayDeque<Runnable> cleanups = new ArrayDeque<>();
  private final List<Runnable> crashCleanups = new CopyOnWriteArrayList<>();
  private volatile Path cwd;
  private List<Integer> inheritedDescriptors = List.of(0, 1, 2);
  private boolean ownsProcess;
  private Permissions permissions = Permissions.ALL;
  private long pid;
  private Consumer<Thrown> onFatal = thrown -> {};

  public Host(Program program, World world, EventLoop loop, Realm realm) {
    this.program = program;
    this.world = world;
    this.loop = loop;
    this.realm = realm;
    this.cwd = program.cwd();
  }

  public Program program() {
    return program;
  }

  public World world() {
    return world;
  }

  public EventLoop loop() {
    return loop;
  }

  public Realm realm() {
    return realm;
  }

  /** Returns the exports of a file of a built-in, such as {@code fs/failures}. */
  public Object require(String id) {
    return binding(Builtins.class).require(id);
  }

  /** Returns this runtime's one instance of a binding, so that bindings can share state. */
  public <T> T binding(Class<T> type) {
    Object binding = bindings.get(type);
    if (binding == null) {
      binding = Catalog.create(type.getName(), this);
      try {
        binding = binding != null ? binding : type.getConstructor(Host.class).newInstance(this);
      } catch (ReflectiveOperationException broken) {
        throw new LinkageError("Cannot create " + type.getName(), broken);
      }
      bindings.put(type, binding);
    }
    return type.cast(binding);
  }

  /** Returns a path of the program's, on the program's disk. All file access starts here. */
  public Path resolve(String path) {
    return cwd.resolve(path);
  }

  /** Changes the working directory of this program alone. Any thread may. */
  public void changeDirectory(Path directory) {
    cwd = directory;
  }

  /** Limits what the program may reach. Call it before any JavaScript runs. */
  public void restrict(Permissions limits) {
    permissions = limits;
  }

  public Permissions permissions() {
    return permissions;
  }

  /**
   * Says that the program has the JVM to itself, so that the process's signals, working directory
   * and standard streams are its own.
   *
   * @param descriptors those that were open when the process began
   */
  public void ownProcess(List<Integer> descriptors) {
    ownsProcess = true;
    if (Linux.IS_HERE) {
      inheritedDescriptors = descriptors;
    }
  }

  public boolean ownsProcess() {
    return ownsProcess;
  }

  /** Returns whether the program has the process to itself, and system calls to work it by. */
  public boolean ownsLinuxProcess() {
    return ownsProcess && Linux.IS_HERE;
  }

  public List<Integer> inheritedDescriptors() {
    return inheritedDescriptors;
  }

  /** Returns the program's process id, which is the JVM's unless it was given another. */
  public long pid() {
    return pid != 0 ? pid : ProcessHandle.current().pid();
  }

  public void usePid(long other) {
    pid = other;
  }

  /** Has {@code listener} hear of the error that ends the program, just before it is printed. */
  public void onFatal(Consumer<Thrown> listener) {
    onFatal = listener;
  }

  public void reportFatal(Thrown thrown) {
    onFatal.accept(thrown);
  }

  /** Has {@code cleanup} run when the program ends, however it ends. The last added runs first. */
  public void onClose(Runnable cleanup) {
    cleanups.push(cleanup);
  }

  /**
   * Has {@code cleanup} run, on any thread, if the process must end with the loop still running.
   */
  public void onCrash(Runnable cleanup) {
    crashCleanups.add(cleanup);
  }

  /** Any thread may call this, just before it ends the process. */
  public void crash() {
    crashCleanups.forEach(Runnable::run);
  }

  /** Ends a program that has the process to itself if a worker ran out of memory, as Node does. */
  public void checkMemory(Throwable failure) {
    if (ownsProcess && failure instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
  }

  @Override
  public void close() {
    while (!cleanups.isEmpty()) {
      cleanups.pop().run();
    }
  }
}
