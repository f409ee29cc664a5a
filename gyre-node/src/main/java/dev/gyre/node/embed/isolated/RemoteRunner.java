package dev.gyre.node.embed.isolated;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Load;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.StoppedException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.embed.calls.HostFunction;
import dev.gyre.node.embed.calls.Link;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.embed.calls.Request;
import dev.gyre.node.embed.calls.Runner;
import dev.gyre.node.embed.calls.Setup;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A runtime in a child JVM, as its host sees it. The child watches its own loop and heap, as any
 * runtime does. The host keeps the deadlines, and kills a child that is silent or talks nonsense.
 */
public final class RemoteRunner extends Peer implements Runner {
  private static final Duration LONGEST_START = Duration.ofMinutes(2);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);
  private static final Ref.Kind[] KINDS = Ref.Kind.values();

  private final ChildProcess process;
  private final Link link;
  private final Invocations invocations;
  private final CompletableFuture<Boolean> retired = new CompletableFuture<>();
  private final CompletableFuture<StoppedException> stopped = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();
  private final AtomicBoolean isProbing = new AtomicBoolean();
  private final boolean hasJit;
  private volatile @Nullable Thread reader;
  private volatile boolean hasExited;
  private volatile Load load = Records.NO_LOAD;

  /** Starts a child, and waits until it can take calls. */
  public RemoteRunner(Setup setup, Link link, ChildJvm jvm) {
    this(setup, link, new ChildProcess(jvm.command(setup.limits().heap())));
  }

  RemoteRunner(Setup setup, Link link, ChildProcess process) {
    super(process.pipe(allowance(setup)), 1, allowance(setup));
    this.process = process;
    this.link = link;
    this.invocations = new Invocations(this);
    link.starter().execute(this::read);
    try {
      hasJit = (boolean) ask(LONGEST_START, Op.START, link.output(), Records.of(setup)).join();
    } catch (CompletionException failed) {
      stop("it could not start");
      throw new IllegalStateException(
          "A child JVM could not start. " + requireNonNull(failed.getCause()).getMessage(),
          failed.getCause());
    }
  }

  /** Text may take two bytes a character, and an error's own may be beyond the limit. */
  private static long allowance(Setup setup) {
    return 2 * setup.limits().result() + setup.limits().output() + (16 << 20);
  }

  private Call<Object> ask(Duration within, Op op, @Nullable Object... parts) {
    Call<Object> call = new Call<>(new Request(Request.Verb.PING, ""), within, null).begin();
    long number = await(nextNumber(), call);
    send(op, number, parts);
    return call;
  }

  private long await(long number, Call<?> call) {
    awaited.put(number, call);
    if (stopped.isDone() && awaited.remove(number) != null) {
      call.fail(stopped.join());
    }
    return number;
  }

  @Override
  public void submit(Call<?> call) {
    call.goTo(this);
    long number = nextNumber();
    awaited.put(number, call);
    if (stopped.isDone()) {
      takeBack(number);
      return;
    }
    try {
      sendCall(number, call);
    } catch (RuntimeException | OutOfMemoryError tooLarge) {
      awaited.remove(number);
      call.fail(new IllegalArgumentException("The arguments cannot be sent.", tooLarge));
    }
    var unused = call.handle((result, failure) -> abandon(number, failure));
  }

  private void sendCall(long number, Call<?> call) {
    Request request = call.request;
    send(
        () -> unsent(number),
        Op.CALL,
        number,
        request.verb(),
        request.target() instanceof Ref ref ? ref.target() : request.target(),
        request.name(),
        request.arguments(),
        request.keeps(),
        call.timeLeft().toNanos(),
        call.context,
        call.isReturnable());
  }

  /** The child is dead, though the reader may not know yet. A pool gives the call to another. */
  private void unsent(long number) {
    retired.complete(true);
    if (awaited.get(number) instanceof Call<?> call && call.isReturnable()) {
      takeBack(number);
    }
  }

  private void takeBack(long number) {
    if (awaited.remove(number) instanceof Call<?> call) {
      call.giveBack(stopped.getNow(new StoppedException("it retired", null)));
    }
  }

  private boolean abandon(long number, @Nullable Throwable failure) {
    if (awaited.containsKey(number)) {
      send(Op.ABANDON, number, failure instanceof TimeoutException);
      probe();
    }
    return true;
  }

  /** While a call that was given up is not over, the child must show that it still listens. */
  private void probe() {
    if (isProbing.compareAndSet(false, true)) {
      var unused = Threads.after(Duration.ofSeconds(1), this::listenForLife);
    }
  }

  private void listenForLife() {
    isProbing.set(false);
    if (awaited.values().stream().anyMatch(CompletableFuture::isDone) && !stopped.isDone()) {
      if (ask(LONGEST_SILENCE, Op.LOAD).handle((answer, failure) -> failure == null).join()) {
        probe();
      } else {
        stop("its JVM no longer answered");
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A future is equal only to itself.
  public void recall(Call<?> call) {
    awaited.forEach(
        (number, each) -> {
          if (each == call) {
            send(Op.RECALL, number);
          }
        });
  }

  private void read() {
    reader = Thread.currentThread();
    reader.setName("gyre-child");
    String trouble = "";
    try {
      listen();
    } catch (EOFException closed) {
      // The child has ended, or is about to.
    } catch (IOException | RuntimeException | StackOverflowError malformed) {
      trouble = "it sent what the host cannot read: " + malformed;
    } finally {
      retired.complete(true);
      int code = process.end();
      boolean wasStopped =
          !refuseCalls(
              new StoppedException(trouble.isEmpty() ? process.explain(code) : trouble, null));
      invocations.close();
      forgetLent();
      ended.complete(wasStopped && process.wasDismissed() ? 0 : code);
    }
  }

  @Override
  void hear(Op op, long number, Parts parts) {
    switch (op) {
      case INVOKE -> invocations.begin(number, parts.take(), parts.maybe(), parts.take());
      case ABANDON -> invocations.interrupt(number);
      case RETURN -> takeBack(number);
      case RETIRE -> {
        hasExited = parts.take();
        retired.complete(true);
      }
      case STOP -> {
        StoppedException why = parts.take();
        List<?> started = parts.take();
        retired.complete(true);
        stopped.complete(why);
        awaited.keySet().stream()
            .filter(each -> each > 0 && !started.contains(each))
            .forEach(this::takeBack);
        refuseCalls(why);
      }
      default -> throw new IllegalArgumentException("A host does not take " + op);
    }
  }

  /** Only the first reason counts. Returns whether this is that. */
  private boolean refuseCalls(StoppedException why) {
    retired.complete(true);
    boolean isFirst = stopped.complete(why);
    for (long number : List.copyOf(awaited.keySet())) {
      if (awaited.remove(number) instanceof Call<?> call) {
        call.fail(stopped.join());
      }
    }
    return isFirst;
  }

  @Override
  CompletableFuture<@Nullable Object> expect(long number) {
    if (number >= 0) {
      throw new IllegalArgumentException("a number of the host's");
    }
    Call<@Nullable Object> promise = new Call<>(new Request(Request.Verb.GET, ""), null, null);
    promise.goTo(this);
    await(number, promise);
    return promise;
  }

  @Override
  void settle(CompletableFuture<?> future, @Nullable Object value, @Nullable Throwable failure) {
    if (failure == null) {
      ((Call<?>) future).succeed(value);
    } else {
      ((Call<?>) future).fail(failure);
    }
  }

  @Override
  List<?> describeOwn(Object value) {
    if (value instanceof HostFunction) {
      return shaped(Shape.FUNCTION, lend(value));
    } else if (value instanceof Form.Signal) {
      return shaped(Shape.SIGNAL);
    } else if (value instanceof Form.Feed feed) {
      return shaped(Shape.FEED, feed.next(), feed.close(), feed.isBytes());
    } else if (value instanceof Form.Returning back) {
      Ref ref = back.ref();
      return ref != null && ref.home().equals(this)
          ? shaped(Shape.RETURNING, ref.target(), null)
          : shaped(Shape.RETURNING, null, back.elsewhere());
    }
    return shaped(Shape.OPAQUE, lend(value));
  }

  @Override
  Object reviveOther(Shape shape, Parts parts) {
    if (shape != Shape.REF) {
      throw new IllegalArgumentException("A host does not take a " + shape);
    }
    return link.dress().apply(new Ref(this, parts.oneOf(KINDS), borrow(parts.take())));
  }

  @Override
  public void retire(String reason) {
    retired.complete(true);
    send(Op.RETIRE, 0, reason);
  }

  @Override
  public void stop(String reason) {
    if (refuseCalls(new StoppedException(reason, null))) {
      send(Op.STOP, 0);
      process.dismiss();
    }
  }

  boolean hasExited() {
    return hasExited;
  }

  CompletableFuture<StoppedException> stopped() {
    return stopped;
  }

  @Override
  public CompletableFuture<?> retired() {
    return retired;
  }

  @Override
  public CompletableFuture<Integer> ended() {
    return ended;
  }

  @Override
  public boolean isLoopThread() {
    return Thread.currentThread() == reader || invocations.isOwnThread();
  }

  /** A child that does not answer at once is given as it last was. */
  @Override
  public Load load() {
    if (Thread.currentThread() != reader) {
      ask(LONGEST_SILENCE, Op.LOAD)
          .thenAccept(answer -> load = Records.toLoad(new Parts(answer)))
          .exceptionally(silent -> null)
          .completeOnTimeout(null, 1, TimeUnit.SECONDS)
          .join();
    }
    return load;
  }

  @Override
  public int outstandingCalls() {
    return (int) awaited.values().stream().filter(call -> !call.isDone()).count();
  }

  @Override
  public boolean hasJit() {
    return hasJit;
  }
}
