package dev.gyre.node.embed.isolated;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.StoppedException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.embed.calls.HostFunction;
import dev.gyre.node.embed.calls.Link;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.embed.calls.Request;
import dev.gyre.node.embed.calls.Setup;
import dev.gyre.node.embed.local.LocalRunner;
import dev.gyre.node.engine.heap.BoundedEngine;
import dev.gyre.node.engine.realm.Engine;
import dev.gyre.os.HotSpotFlags;
import dev.gyre.os.Signals;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The main class of a child JVM. It serves one runtime, and ends when that or its host does. */
public final class Child extends Peer {
  private static final Request.Verb[] VERBS = Request.Verb.values();
  private static final Duration LONGEST_EXIT = Duration.ofSeconds(1);

  private final Map<Long, Call<?>> calls = new ConcurrentHashMap<>();
  private volatile @Nullable LocalRunner runner;

  private Child(Pipe pipe) {
    super(pipe, -1, Long.MAX_VALUE);
  }

  /** The arguments are folders to remove should the host die, since then nobody else will. */
  public static void main(String[] folders) {
    Pipe pipe =
        new Pipe(
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            Long.MAX_VALUE,
            Integer.MAX_VALUE);
    System.setOut(System.err);
    Threads.soon(HotSpotFlags::putOffC2);
    // Ctrl-C reaches the whole group, and the host may want to finish its calls.
    var unused = Signals.handle("SIGINT", () -> {});
    try {
      new Child(pipe).listen();
    } catch (IOException hostIsGone) {
      List.of(folders).forEach(folder -> Libraries.remove(Path.of(folder)));
    } catch (RuntimeException | Error broken) {
      System.err.println(broken);
    } finally {
      exit(1);
    }
  }

  /** An orderly exit removes the native libraries that were unpacked. */
  private static void exit(int code) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    var unused = Threads.after(LONGEST_EXIT, () -> Runtime.getRuntime().halt(code));
    System.exit(code);
  }

  private LocalRunner runner() {
    return requireNonNull(runner);
  }

  @Override
  void hear(Op op, long number, Parts parts) {
    Call<?> call = calls.get(number);
    switch (op) {
      case START -> Threads.soon(() -> start(number, parts));
      case CALL -> take(number, parts);
      case LOAD -> answer(number, Records.of(runner().load()), null);
      case RETIRE -> runner().retire(parts.take());
      case STOP -> exit(0);
      case RECALL -> {
        if (call != null) {
          runner().recall(call);
        }
      }
      case ABANDON -> {
        if (call != null && parts.<Boolean>take()) {
          call.expire();
        } else if (call != null) {
          call.cancel(false);
        }
      }
      default -> throw new IllegalArgumentException("A child does not take " + op);
    }
  }

  /** The main thread must go on reading, to learn of the host's end. */
  private void start(long number, Parts parts) {
    try {
      HostFunction output = parts.take();
      Setup setup = Records.toSetup(new Parts(parts.take()));
      Engine engine = BoundedEngine.alone(setup.limits().heap(), setup.limits().bigIntBits());
      Link link = new Link(output, ref -> ref, Threads.starter(), host -> {}, Optional.of(engine));
      LocalRunner started = new LocalRunner(setup, link);
      runner = started;
      answer(number, started.hasJit(), null);
      var unused = started.retired().thenRun(this::tellIfRetired);
      var unusedToo = started.stopped().thenAccept(why -> Threads.soon(() -> leave(why)));
    } catch (RuntimeException | Error failure) {
      answer(number, null, failure);
    }
  }

  /** This must come before the answer that follows, or the host would send its next call here. */
  private void tellIfRetired() {
    if (runner().retired().isDone()) {
      send(Op.RETIRE, 0, runner().hasExited());
    }
  }

  private void leave(StoppedException why) {
    int code =
        runner()
            .ended()
            .copy()
            .completeOnTimeout(1, LONGEST_EXIT.toNanos(), TimeUnit.NANOSECONDS)
            .join();
    send(Op.STOP, 0, why, List.copyOf(calls.keySet()));
    exit(code);
  }

  private void take(long number, Parts parts) {
    Request request =
        new Request(parts.oneOf(VERBS), parts.take(), parts.take(), parts.take(), parts.take());
    Call<?> call = new Call<>(request, parts.duration(), parts.maybe());
    calls.put(number, call);
    if (parts.<Boolean>take()) {
      call.onReturn(
          () -> {
            calls.remove(number);
            tellIfRetired();
            send(Op.RETURN, number);
          });
    }
    var unused = call.handle((value, failure) -> reply(number, call, value, failure));
    runner().submit(call);
  }

  /**
   * The host has already failed a call that was given up, and waits only to hear that it is over.
   */
  private boolean reply(
      long number, Call<?> call, @Nullable Object value, @Nullable Throwable failure) {
    boolean isAbandoned =
        failure instanceof TimeoutException || failure instanceof CancellationException;
    var unused =
        call.over.thenRun(
            () -> {
              tellIfRetired();
              answer(number, value, isAbandoned ? null : failure);
              calls.remove(number);
            });
    return true;
  }

  private HostFunction function(Far function) {
    return (context, arguments) -> {
      long number = nextNumber();
      CompletableFuture<@Nullable Object> result = expect(number);
      send(Op.INVOKE, number, function, context, arguments);
      try {
        return result.get();
      } catch (ExecutionException failed) {
        throw (JsException) requireNonNull(failed.getCause());
      } catch (InterruptedException interrupted) {
        send(Op.ABANDON, number, true);
        throw new JsException("InterruptedException", "", null, null, Map.of(), null);
      }
    };
  }

  @Override
  CompletableFuture<@Nullable Object> expect(long number) {
    CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
    awaited.put(number, future);
    return future;
  }

  @Override
  @SuppressWarnings("unchecked") // expect made it.
  void settle(CompletableFuture<?> future, @Nullable Object value, @Nullable Throwable failure) {
    if (failure == null) {
      ((CompletableFuture<@Nullable Object>) future).complete(value);
    } else {
      future.completeExceptionally(failure);
    }
  }

  @Override
  List<?> describeOwn(Object value) {
    if (value instanceof Ref ref) {
      return shaped(Shape.REF, ref.kind(), lend(ref));
    }
    // It is a failure of Gyre's own or of the JVM's, whose class cannot cross.
    StringWriter stack = new StringWriter();
    ((Throwable) value).printStackTrace(new PrintWriter(stack));
    return shaped(Shape.ERROR, "Error", value.toString(), null, stack.toString(), Map.of(), null);
  }

  @Override
  @Nullable Object reviveOther(Shape shape, Parts parts) {
    return switch (shape) {
      case OPAQUE -> borrow(parts.take());
      case FUNCTION -> function(borrow(parts.take()));
      case SIGNAL -> new Form.Signal();
      case FEED -> new Form.Feed(parts.take(), parts.take(), parts.take());
      case RETURNING -> new Form.Returning(parts.maybe(), parts.maybe());
      default -> throw new IllegalArgumentException("A child does not take a " + shape);
    };
  }
}
