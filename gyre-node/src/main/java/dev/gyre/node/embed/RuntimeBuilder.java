package dev.gyre.node.embed;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.calls.CallerContext;
import dev.gyre.node.embed.calls.Dispatch;
import dev.gyre.node.embed.calls.Limits;
import dev.gyre.node.embed.calls.Link;
import dev.gyre.node.embed.calls.Runner;
import dev.gyre.node.embed.calls.Setup;
import dev.gyre.node.embed.isolated.ChildJvm;
import dev.gyre.node.embed.isolated.RemoteRunner;
import dev.gyre.node.embed.isolated.Succession;
import dev.gyre.node.embed.local.LocalRunner;
import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.embed.values.Converter;
import dev.gyre.node.embed.values.Types;
import dev.gyre.node.engine.realm.Engine;
import dev.gyre.node.engine.realm.GraalVersion;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.NetworkGrants.Grant;
import dev.gyre.node.permissions.Right;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link JsRuntime} or a {@link JsPool}. Only one thread at a time may use it. */
public final class RuntimeBuilder {
  private final List<Path> readable = new ArrayList<>();
  private final List<Path> writable = new ArrayList<>();
  private final List<Grant> connect = new ArrayList<>();
  private final List<Grant> listen = new ArrayList<>();
  private final Map<String, String> env = new TreeMap<>(Map.of("NODE_ENV", "production"));
  private final Map<String, Function<Types, @Nullable Object>> globals = new LinkedHashMap<>();
  private final Map<String, Function<Types, @Nullable Object>> javaModules = new HashMap<>();
  private final List<Converter<?, ?>> converters = new ArrayList<>();
  private final List<CallerContext.Part> context = new ArrayList<>();
  private final List<Warming.Step> warming = new ArrayList<>();
  private final List<Consumer<Host>> tools = new ArrayList<>();
  private Limits limits = Limits.DEFAULT;
  private @Nullable ChildJvm child;
  private @Nullable Consumer<CallReport> onCall;
  private ModuleSource modules = ModuleSource.NONE;
  private Supplier<Sinks> sinks;
  private Duration deadline = Duration.ofMinutes(1);
  private Duration blockedAfter = Duration.ofSeconds(2);
  private Consumer<BlockedLoop> onBlocked =
      blocked -> System.getLogger("dev.gyre").log(Logger.Level.WARNING, blocked.toString());
  private final Set<Right> rights = EnumSet.noneOf(Right.class);
  private boolean virtualTime;
  private Optional<Integer> inspectPort = Optional.empty();

  RuntimeBuilder() {
    Sinks jvm = new Sinks(System.out, System.err);
    sinks = () -> jvm;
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

  /** Puts a variable in {@code process.env}. {@code NODE_ENV} is "production" until it is set. */
  public RuntimeBuilder env(String name, String value) {
    env.put(name, value);
    return this;
  }

  /** Gives scripts a global, which is a copy of {@code value} as it is at the start. */
  public RuntimeBuilder global(String name, @Nullable Object value) {
    globals.put(name, types -> value);
    return this;
  }

  /** Gives scripts a global function. */
  public RuntimeBuilder function(String name, JavaFunction function) {
    return global(name, function);
  }

  /** Gives scripts the module {@code java:NAME}, whose exports are these values and functions. */
  public RuntimeBuilder javaModule(String name, Map<String, ?> exports) {
    javaModules.put(name, types -> exports);
    return this;
  }

  /**
   * Gives scripts the module {@code java:NAME}, whose exports are the methods of an interface. They
   * run on the loop's thread, so one that has to wait should return a CompletionStage.
   */
  public <T> RuntimeBuilder javaModule(String name, Class<T> type, T implementation) {
    javaModules.put(name, Interfaces.expose(type, implementation));
    return this;
  }

  /**
   * Has a type and its subtypes cross as {@code form}, which is any type that can cross. It counts
   * before Gyre's own rule for the type. Neither function is given null.
   */
  public <T, F> RuntimeBuilder converter(
      Class<T> type, Class<F> form, Function<? super T, F> toForm, Function<F, ? extends T> back) {
    converters.add(new Converter<>(type, form, toForm, back));
    return this;
  }

  /** Has a caller's value follow its call into Java functions and output, as the MDC does. */
  public <T> RuntimeBuilder context(ThreadLocal<T> local) {
    return context(local::get, local::set);
  }

  /** As for a ThreadLocal. {@code set} is given null where the caller had nothing. */
  @SuppressWarnings({"unchecked", "NullAway"}) // It is given only what get gave.
  public <T> RuntimeBuilder context(Supplier<T> get, Consumer<T> set) {
    context.add(new CallerContext.Part(get, value -> set.accept((T) value)));
    return this;
  }

  /** Sends standard output and error here, in place of the JVM's. A pool's threads share them. */
  public RuntimeBuilder output(OutputStream stdout, OutputStream stderr) {
    sinks = () -> new Sinks(stdout, stderr);
    return this;
  }

  /** Logs each write to standard output at INFO, and each to standard error at WARNING. */
  public RuntimeBuilder output(Logger logger) {
    sinks = () -> Sinks.of(logger);
    return this;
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

  /** Tells {@code listener} of the end of each call of a module. It must be quick. */
  public RuntimeBuilder onCall(Consumer<CallReport> listener) {
    onCall = onCall == null ? listener : onCall.andThen(listener);
    return this;
  }

  /** Sets the memory that each runtime may hold: by default a quarter of the heap, up to 1 GB. */
  public RuntimeBuilder heapLimit(long bytes) {
    limits = limits.withHeap(bytes);
    return this;
  }

  /** Sets how large the copy of one value may be: by default a quarter of the heap limit. */
  public RuntimeBuilder resultLimit(long bytes) {
    limits = limits.withResult(bytes);
    return this;
  }

  /** Sets how much one call may write to standard output and error: by default 16 MB a minute. */
  public RuntimeBuilder outputLimit(long bytesPerMinute) {
    limits = limits.withOutput(bytesPerMinute);
    return this;
  }

  /** Sets how many files a runtime may have open, and how many sockets: by default 1,024. */
  public RuntimeBuilder descriptorLimit(int count) {
    limits = limits.withDescriptors(count);
    return this;
  }

  /** Sets how many workers and children a runtime may have at once: by default 16. */
  public RuntimeBuilder workerLimit(int count) {
    limits = limits.withWorkers(count);
    return this;
  }

  /** Has each runtime load these modules before it takes calls. */
  public RuntimeBuilder preload(String... specifiers) {
    Arrays.stream(specifiers).map(Warming.Step::loading).forEach(warming::add);
    return this;
  }

  /** Has each runtime call an export so many times before it takes calls. */
  public RuntimeBuilder warm(
      String specifier, String export, int times, @Nullable Object... arguments) {
    warming.add(new Warming.Step(specifier, export, times, Arrays.asList(arguments.clone())));
    return this;
  }

  /** Runs each runtime in a child JVM of its own, which has the JIT if this JDK is 25. */
  public RuntimeBuilder isolated() {
    return isolated(Path.of(System.getProperty("java.home")));
  }

  /** As {@link #isolated()}, on the JDK in this folder and with further options for it. */
  public RuntimeBuilder isolated(Path javaHome, String... jvmOptions) {
    child = new ChildJvm(javaHome, List.of(jvmOptions));
    return this;
  }

  /** Makes timers take no real time. The clock moves only while a call is outstanding. */
  public RuntimeBuilder virtualTime() {
    virtualTime = true;
    return this;
  }

  /**
   * Lets Chrome DevTools attach on a port of loopback, where 0 stands for any. The class path must
   * have {@code org.graalvm.tools:chromeinspector-tool}.
   */
  public RuntimeBuilder inspect(int port) {
    inspectPort = Optional.of(port);
    return this;
  }

  /** For tools such as the tracer: hears of each runtime, on its thread, before any script runs. */
  public RuntimeBuilder instrument(Consumer<Host> tool) {
    tools.add(tool);
    return this;
  }

  /**
   * Starts a runtime on a thread of its own, and waits until it can take calls.
   *
   * @throws IllegalStateException if the class path has a GraalJS that will not do, or a module
   *     cannot be preloaded or warmed
   */
  public JsRuntime start() {
    Session session = session();
    Supplier<Runner> cold = starter(session, false);
    Warming steps = new Warming(List.copyOf(warming));
    Supplier<Runner> warm = () -> steps.ready(cold.get(), session);
    try {
      Runner runner = child == null ? warm.get() : new Succession(warm);
      var unused = runner.ended().thenRun(session::close);
      return new JsRuntime(session, runner);
    } catch (RuntimeException unready) {
      session.close();
      throw unready;
    }
  }

  /** Starts a pool whose runtimes each take one call at a time. */
  public JsPool startPool(int runtimes, int queueLength) {
    return startPool(runtimes, 1, queueLength);
  }

  /**
   * Starts a pool.
   *
   * @param callsPerRuntime more than one suits calls that mostly wait, but one that computes holds
   *     up the others of its runtime
   * @param queueLength how many calls may wait for a runtime before more are refused
   * @throws IllegalStateException as {@link #start} does
   */
  public JsPool startPool(int runtimes, int callsPerRuntime, int queueLength) {
    if (runtimes < 1 || callsPerRuntime < 1 || queueLength < 0) {
      throw new IllegalArgumentException("A pool needs at least one runtime that takes one call.");
    }
    Session session = session();
    Dispatch dispatch = new Dispatch(runtimes, callsPerRuntime, queueLength);
    return new JsPool(
        session, starter(session, true), new Warming(List.copyOf(warming)), runtimes, dispatch);
  }

  static Duration positive(Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.toDays() > 36_500) {
      throw new IllegalArgumentException("Must be positive and under 100 years: " + duration);
    }
    return duration;
  }

  private Session session() {
    GraalVersion.check();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return new Session(converters, new CallerContext(context, loader), onCall, deadline);
  }

  /** Later changes to the builder do not reach what this starts. */
  private Supplier<Runner> starter(Session session, boolean isPooled) {
    ChildJvm jvm = child;
    if (jvm != null && !tools.isEmpty()) {
      throw new IllegalStateException(
          "A tool, such as a Recorder, cannot reach a child JVM. Leave out isolated() to use it.");
    }
    if (jvm != null && inspectPort.isPresent()) {
      throw new IllegalStateException(
          "DevTools cannot attach to a child JVM. Leave out isolated() to debug.");
    }
    Setup setup = setup(session, isPooled);
    Optional<Engine> engine = inspectPort.map(port -> session.inspect(port, setup.limits()));
    Supplier<Sinks> output = sinks;
    Executor threads = Threads.starter();
    Consumer<Host> tool = tools.stream().reduce(host -> {}, Consumer::andThen);
    return () -> {
      Link link =
          new Link(session.values.function(output.get()), session::dress, threads, tool, engine);
      return jvm == null ? new LocalRunner(setup, link) : new RemoteRunner(setup, link, jvm);
    };
  }

  private Setup setup(Session session, boolean isPooled) {
    return new Setup(
        modules,
        List.copyOf(readable),
        List.copyOf(writable),
        new NetworkGrants(connect, listen),
        Set.copyOf(rights),
        new TreeMap<>(env),
        session.copyEach(globals),
        session.copyEach(javaModules),
        deadline,
        blockedAfter,
        session.values.function(BlockedLoop.telling(onBlocked, blockedAfter)),
        virtualTime,
        limits.settled(child != null),
        isPooled);
  }
}
