package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.machine.Entropy;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.disk.Storage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One running program, as its bindings see it. Only the loop's thread may use it. */
public final class Host implements AutoCloseable {
  private final Spec spec;
  private final EventLoop loop;
  private final Realm realm;
  private final Supervisor supervisor;
  private final Program program;
  private final Storage storage;
  private final Map<Class<?>, Object> bindings = new HashMap<>();
  private final ArrayDeque<Runnable> cleanups = new ArrayDeque<>();
  private final List<Runnable> crashCleanups = new CopyOnWriteArrayList<>();
  private @Nullable Entropy entropy;
  private Consumer<Thrown> onFatal = thrown -> {};

  Host(Spec spec, EventLoop loop, Realm realm) {
    this.spec = spec;
    this.loop = loop;
    this.realm = realm;
    supervisor = new Supervisor(loop, spec.machine().world(), realm);
    program = spec.program().withStdio(supervisor.meter(spec.program().stdio()));
    storage = spec.machine().openStorage(program);
    cleanups.push(storage::close);
  }

  public Spec spec() {
    return spec;
  }

  public Program program() {
    return program;
  }

  public Supervisor supervisor() {
    return supervisor;
  }

  public Machine machine() {
    return spec.machine();
  }

  /** Any thread may use it. */
  public Storage storage() {
    return storage;
  }

  public Entropy entropy() {
    if (entropy == null) {
      entropy = machine().openEntropy();
    }
    return entropy;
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
      binding = requireNonNull(Catalog.create(type.getName(), this), type.getName());
      bindings.put(type, binding);
    }
    return type.cast(binding);
  }

  /** Calls a function that a file of a built-in exports. */
  public Object call(String file, String function, @Nullable Object... arguments) {
    return realm.call(realm.get(require(file), function), null, arguments);
  }

  /**
   * Reads, compiles or links code, which takes Node next to no time. This is all that counts as
   * warm-up: neither it nor the code's first use is charged to the order of timers.
   */
  public <T extends @Nullable Object> T load(Supplier<T> work) {
    return loop.clock().warmUp(work);
  }

  /**
   * Returns a job that a trace calls {@code name}. A {@code JsError} that it throws is its error.
   */
  public <T extends @Nullable Object> Job<T> job(String name, Job.Work<T> work) {
    return new PoolJob<>(this, name, work);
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
    if (machine().process().isOwn() && failure instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
  }

  @Override
  public void close() {
    supervisor.close();
    while (!cleanups.isEmpty()) {
      cleanups.pop().run();
    }
  }
}
