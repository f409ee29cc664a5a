package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Seat;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.machine.Entropy;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.Seeds;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.node.machine.stream.Streams;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One running program, as its bindings see it. Only the loop's thread may use it. */
public final class Host implements AutoCloseable {
  /** What ends each program that this one started and that may still run. */
  final Set<Runnable> offspring = new LinkedHashSet<>();

  long loopStartedAt = -1;
  long loopExitedAt = -1;

  private final Spec spec;
  private final Place place;
  private final EventLoop loop;
  private final Realm realm;
  private final Supervisor supervisor;
  private final Program program;
  private final Storage storage;
  private final OwnFiles ownFiles;
  private final Map<Class<?>, Object> bindings = new HashMap<>();
  private final ArrayDeque<Runnable> cleanups = new ArrayDeque<>();
  private final List<Runnable> crashCleanups = new CopyOnWriteArrayList<>();
  private final List<Consumer<Host>> followers = new CopyOnWriteArrayList<>();
  private @Nullable Entropy entropy;
  private int loads;
  private long loadingNanos;
  private @Nullable Streams streams;
  private volatile boolean isHurried;
  private Consumer<Thrown> onFatal = thrown -> {};

  Host(Spec spec, Place place, EventLoop loop, Realm realm) {
    this.place = place;
    this.spec = spec;
    this.loop = loop;
    this.realm = realm;
    supervisor =
        new Supervisor(
            loop, place.seat() == null ? spec.machine().world() : place.seat().shared(), realm);
    program = spec.program().withStdio(supervisor.meter(spec.program().stdio()));
    if (place.isThread()) {
      storage = requireNonNull(place.parent()).storage;
    } else {
      storage = spec.machine().openStorage(program);
      cleanups.push(storage::close);
    }
    ownFiles = new OwnFiles(storage);
    cleanups.push(ownFiles::close);
  }

  /** Puts a child under its parent's supervisor and tools. */
  void inherit() {
    Host parent = place.parent();
    if (parent != null) {
      supervisor.serve(parent.supervisor, place.seat() != null);
      place.shareTime(realm.agent());
      if (place.seat() != null) {
        new Steering(realm).seedRandom(place.own(Seeds.MATH));
        Spinning.watch(this, place.seat());
      }
      followers.addAll(parent.followers);
      parent.followers.forEach(tool -> tool.accept(this));
    }
  }

  public Place place() {
    return place;
  }

  /** Returns null in the first program. */
  public @Nullable Host parent() {
    return place.parent();
  }

  /** Returns null in real time. */
  public @Nullable Seat seat() {
    return place.seat();
  }

  /**
   * Has {@code tool} called for each worker or child that starts from now on, however deep, on its
   * thread and before any of its JavaScript runs.
   */
  public void onEachChild(Consumer<Host> tool) {
    followers.add(tool);
  }

  /** Withdraws a search's claim to be exhaustive, for a reason that its report gives. */
  public void doubt(String reason) {
    if (place.seat() != null) {
      place.seat().doubt(reason);
    }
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

  public OwnFiles ownFiles() {
    return ownFiles;
  }

  /** The program's end waits for what it has written to its standard output and error. */
  public Streams streams() {
    if (streams == null) {
      Streams opened = machine().openStreams(loop, storage, program);
      streams = opened;
      onClose(opened::close);
      if (machine().process().isOwnOnLinux()) {
        onClose(() -> opened.awaitOutput(isHurried));
        onCrash(() -> opened.awaitOutput(true));
      }
    }
    return streams;
  }

  /** Tells, from any thread, that the program was asked to end, so a slow reader cannot keep it. */
  public void hurry() {
    isHurried = true;
  }

  public Entropy entropy() {
    if (entropy == null) {
      entropy = machine().openEntropy();
    }
    return entropy;
  }

  /** Any thread may ask. */
  public EventLoop loop() {
    return loop;
  }

  /** Returns when the main script ended, by the loop's clock, or -1. */
  public long loopStartedAt() {
    return loopStartedAt;
  }

  public long loopExitedAt() {
    return loopExitedAt;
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
    long began = supervisor.nanos();
    loads++;
    try {
      return loop.clock().warmUp(work);
    } finally {
      loadingNanos += --loads == 0 ? supervisor.nanos() - began : 0;
    }
  }

  public boolean isLoading() {
    return loads > 0;
  }

  /** Returns the real time that {@link #load} has taken so far. */
  public long loadingNanos() {
    return loadingNanos;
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
    List.copyOf(offspring).forEach(Runnable::run);
    while (!cleanups.isEmpty()) {
      cleanups.pop().run();
    }
  }
}
