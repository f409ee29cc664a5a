package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.CallsBack;
import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.node.permissions.Denied;
import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes every file call of a program. */
final class Calls {
  private final Host host;
  private final Leftovers leftovers;

  /** The completion whose callback is running. */
  private @Nullable Completion current;

  Calls(Host host) {
    this.host = host;
    leftovers = new Leftovers(host.storage().opener().disk(), host.machine().process().isOwn());
    if (host.storage().isReal()) {
      host.onClose(leftovers::finish);
    }
  }

  <T extends @Nullable Object> Job<T> job(Call<T> call) {
    return new Job<>() {
      @Override
      public @Nullable T now() {
        return Calls.this.now(call);
      }

      @Override
      public void later(Callback done, Function<T, ?> toJs) {
        Callable<Optional<Object>> work = () -> Optional.ofNullable(toJs.apply(call.perform()));
        host.loop()
            .submit(
                call.kind(),
                leftovers.track(call, Pace.forClient(work)),
                new Completion(call, done));
      }
    };
  }

  /** Makes a call on the loop's thread, and returns its result or throws its error. */
  <T extends @Nullable Object> @Nullable T now(Call<T> call) {
    host.machine().world().beforeBlockingCall(call.kind().footprint());
    return perform(call);
  }

  /** Notes that the running callback did nothing but ask for the next call of a larger job. */
  void markInnerStep() {
    if (current != null) {
      current.wasInnerStep = true;
    }
  }

  private <T extends @Nullable Object> @Nullable T perform(Call<T> call) {
    try {
      return call.perform();
    } catch (Denied denied) {
      throw denied.toJs();
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      report("throwFailure", call, failure);
      throw new AssertionError(failure);
    }
  }

  /** Hands a failure to a function of {@code fs/failures.js}. */
  private Object report(String function, Call<?> call, Throwable failure) {
    host.checkMemory(failure);
    Errno errno = JdkFailures.errnoOf(failure);
    if (errno == null) {
      throw new IllegalStateException("The file call " + call.kind() + " broke.", failure);
    }
    return host.call(
        "fs/failures",
        function,
        errno.name(),
        call.kind().name(),
        textOf(call.path()),
        textOf(call.dest()));
  }

  private static @Nullable String textOf(@Nullable Location location) {
    return location == null ? null : location.text();
  }

  private final class Completion implements Operation.Callback<Optional<Object>>, CallsBack {
    private final Call<?> call;
    private final Callback callback;
    private boolean wasInnerStep;

    Completion(Call<?> call, Callback callback) {
      this.call = call;
      this.callback = callback;
    }

    @Override
    public Callback callback() {
      return callback;
    }

    @Override
    public boolean wasInnerStep() {
      return wasInnerStep;
    }

    @Override
    public void succeeded(Optional<Object> result) {
      if (result.isPresent()) {
        deliver(Json.NULL, result.get());
      } else {
        deliver(Json.NULL);
      }
    }

    @Override
    public void failed(Throwable failure) {
      deliver(
          failure instanceof Denied denied
              ? denied.toJs()
              : report("describeFailure", call, failure));
    }

    private void deliver(Object... arguments) {
      // It stays current for the promise jobs that follow, where fs.promises takes its next step.
      current = this;
      callback.call(arguments);
    }
  }
}
