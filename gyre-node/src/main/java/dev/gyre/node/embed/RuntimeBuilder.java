package dev.gyre.node.embed;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.engine.realm.GraalVersion;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.NetworkGrants.Grant;
import dev.gyre.node.permissions.Right;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link JsRuntime} or a {@link JsPool}. Only one thread at a time may use it. */
public final class RuntimeBuilder {
  private final List<Path> readable = new ArrayList<>();
  private final List<Path> writable = new ArrayList<>();
  private final List<Grant> connect = new ArrayList<>();
  private final List<Grant> listen = new ArrayList<>();
  private final Map<String, String> env = new TreeMap<>();
  private final Map<String, @Nullable Object> globals = new LinkedHashMap<>();
  private final Map<String, Object> javaModules = new HashMap<>();
  private ModuleSource modules = ModuleSource.NONE;
  private Supplier<Stdio> stdio;
  private Duration deadline = Duration.ofMinutes(1);
  private Duration blockedAfter = Duration.ofSeconds(2);
  private Consumer<BlockedLoop> onBlocked =
      blocked -> System.getLogger("dev.gyre").log(Logger.Level.WARNING, blocked.toString());
  private Consumer<Host> instrument = host -> {};
  private final Set<Right> rights = EnumSet.noneOf(Right.class);
  private boolean virtualTime;

  RuntimeBuilder() {
    Stdio jvm = stdio(System.out, System.err);
    stdio = () -> jvm;
  }

  /** Loads modules from this folder and its {@code node_modules}. It is the working directory. */
  public RuntimeBuilder modules(Path folder) {
    modules = ModuleSource.folder(folder);
    return this;
  }

  /** Loads modules from a folder on this thread's class path, which may be inside a jar. */
  public RuntimeBuilder modulesOnClassPath(String folder) {
    return modulesOnClassPath(Thread.currentThread().getContextClassLoader(), folder);
  }

  public RuntimeBuilder modulesOnClassPath(ClassLoader loader, String folder) {
    modules = ModuleSource.onClassPath(loader, folder);
    return this;
  }

  /** Lets scripts read a file, or all that is under a folder. It must exist. */
  public RuntimeBuilder allowRead(Path path) {
    readable.add(ModuleSource.realPath(path));
    return this;
  }

  /** Lets scripts read, change and delete a file, or all that is under a folder. It must exist. */
  public RuntimeBuilder allowWrite(Path path) {
    writable.add(ModuleSource.realPath(path));
    return this;
  }

  /** Lets scripts connect to a name or an IP address. Port 0 stands for any. */
  public RuntimeBuilder allowConnect(String host, int port) {
    connect.add(new Grant(host, port));
    return this;
  }

  /** Lets scripts listen on a name or an IP address. Port 0 stands for any. */
  public RuntimeBuilder allowListen(String host, int port) {
    listen.add(new Grant(host, port));
    return this;
  }

  /** Lets scripts learn the machine's name, user, addresses, load and memory from {@code os}. */
  public RuntimeBuilder allowMachineFacts() {
    rights.add(Right.MACHINE_FACTS);
    return this;
  }

  /** Lets scripts start worker threads, which have the same limits as the runtime. */
  public RuntimeBuilder allowWorkers() {
    rights.add(Right.WORKERS);
    return this;
  }

  /**
   * Lets scripts start other programs. Those run with all the rights of the host's user, so this
   * undoes every other limit on a script that you do not trust.
   */
  public RuntimeBuilder allowChildProcesses() {
    rights.add(Right.PROCESSES);
    return this;
  }

  /** Puts these variables of the JVM's, where they are set, in {@code process.env}. */
  public RuntimeBuilder allowEnv(String... names) {
    for (String name : names) {
      String value = System.getenv(name);
      if (value != null) {
        env.put(name, value);
      }
    }
    return this;
  }

  /** Puts a variable in {@code process.env}. */
  public RuntimeBuilder env(String name, String value) {
    env.put(name, value);
    return this;
  }

  /** Gives scripts a copy of {@code value} as a global. */
  public RuntimeBuilder global(String name, @Nullable Object value) {
    globals.put(name, JavaValues.copy(value, name));
    return this;
  }

  /** Gives scripts a global function. */
  public RuntimeBuilder function(String name, JavaFunction function) {
    return global(name, function);
  }

  /** Gives scripts the module {@code java:NAME}, whose exports are these values and functions. */
  public RuntimeBuilder javaModule(String name, Map<String, ?> exports) {
    javaModules.put(name, requireNonNull(JavaValues.copy(exports, name)));
    return this;
  }

  /**
   * Gives scripts the module {@code java:NAME}, whose exports are the methods of an interface. They
   * run on the loop's thread, so one that has to wait should return a CompletionStage.
   */
  public <T> RuntimeBuilder javaModule(String name, Class<T> type, T implementation) {
    return javaModule(name, Interfaces.expose(type, implementation));
  }

  /** Sends standard output and error here, in place of the JVM's. A pool's threads share them. */
  public RuntimeBuilder output(OutputStream stdout, OutputStream stderr) {
    stdio = () -> stdio(stdout, stderr);
    return this;
  }

  /** Logs each write to standard output at INFO, and each to standard error at WARNING. */
  public RuntimeBuilder output(Logger logger) {
    stdio =
        () ->
            stdio(
                new LogStream(logger, Logger.Level.INFO),
                new LogStream(logger, Logger.Level.WARNING));
    return this;
  }

  private static Stdio stdio(OutputStream out, OutputStream err) {
    return new Stdio(InputStream.nullInputStream(), out, err, descriptor -> false);
  }

  /** Sets how long a call may take, by the real clock. The default is a minute. */
  public RuntimeBuilder deadline(Duration perCall) {
    deadline = positive(perCall);
    return this;
  }

  /**
   * Tells {@code listener}, on the loop's thread, when JavaScript has held the loop this long. The
   * default logs a warning after two seconds.
   */
  public RuntimeBuilder onBlocked(Duration after, Consumer<BlockedLoop> listener) {
    blockedAfter = positive(after);
    onBlocked = listener;
    return this;
  }

  /** Makes timers take no real time. The clock moves only while a call is outstanding. */
  public RuntimeBuilder virtualTime() {
    virtualTime = true;
    return this;
  }

  /** For tools such as the tracer: hears of each runtime, on its thread, before any script runs. */
  public RuntimeBuilder instrument(Consumer<Host> tool) {
    instrument = instrument.andThen(tool);
    return this;
  }

  /**
   * Starts a runtime on a thread of its own, and waits until it can take calls.
   *
   * @throws IllegalStateException if the class path has a GraalJS that will not do
   */
  public JsRuntime start() {
    GraalVersion.check();
    return new JsRuntime(settings(), false);
  }

  /** Starts a pool whose runtimes each take one call at a time. */
  public JsPool startPool(int runtimes, int queueLength) {
    return startPool(runtimes, 1, queueLength);
  }

  /**
   * Starts a pool.
   *
   * @param callsPerRuntime more than one suits calls that mostly wait, but one that gets stuck
   *     fails the others of its runtime
   * @param queueLength how many calls may wait for a runtime before more are refused
   * @throws IllegalStateException as {@link #start} does
   */
  public JsPool startPool(int runtimes, int callsPerRuntime, int queueLength) {
    if (runtimes < 1 || callsPerRuntime < 1 || queueLength < 0) {
      throw new IllegalArgumentException("A pool needs at least one runtime that takes one call.");
    }
    GraalVersion.check();
    return new JsPool(settings(), runtimes, callsPerRuntime, queueLength);
  }

  static Duration positive(Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.toDays() > 36_500) {
      throw new IllegalArgumentException("Must be positive and under 100 years: " + duration);
    }
    return duration;
  }

  private Settings settings() {
    return new Settings(
        modules,
        List.copyOf(readable),
        List.copyOf(writable),
        new NetworkGrants(connect, listen),
        Set.copyOf(rights),
        new TreeMap<>(env),
        new LinkedHashMap<>(globals),
        Map.copyOf(javaModules),
        stdio,
        Threads.starter(),
        deadline,
        blockedAfter,
        onBlocked,
        virtualTime,
        instrument);
  }
}
