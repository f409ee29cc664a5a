package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.CallsBack;
import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.node.permissions.Denied;
import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes every file call of a program: in {@link #now} or in {@link #later}, and nowhere else. */
final class Calls {
  final Gate gate;

  private final Host host;
  private final Leftovers leftovers;
  private final Set<String> madeBefore = new HashSet<>();

  /** The completion whose callback is running. */
  private @Nullable Completion current;

  Calls(Host host) {
    this.host = host;
    this.gate = new Gate(host);
    this.leftovers = new Leftovers(gate, host.ownsProcess());
  }

  /** Makes the changes that the pool has not, as the program ends. */
  void finish() {
    leftovers.finish();
  }

  /** Exports calls whose first argument is a callback, or undefined for the synchronous form. */
  void export(
      OldBinding.Exports exports, List<String> names, BiFunction<String, Arguments, Call> parse) {
    for (String name : names) {
      exports.function(
          name,
          args -> {
            Call call = parse.apply(name, args);
            if (args.isNullish(0)) {
              return now(call);
            }
            later(call, args.callback(0));
            return null;
          });
    }
  }

  /** Makes a call on the loop's thread, and returns its result or throws its error. */
  @Nullable Object now(Call call) {
    host.world().beforeBlockingCall(call.kind().footprint());
    // The first call of a kind loads classes, which must not decide the order of timers.
    boolean isCold = call.kind().brief() && madeBefore.add(call.kind().name());
    Optional<Object> result =
        isCold ? host.loop().clock().warmUp(() -> perform(call)) : perform(call);
    return result.orElse(null);
  }

  /** Has the pool make a call, and tells {@code callback} of it in a poll phase. */
  private void later(Call call, Callback callback) {
    host.loop().submit(call.kind(), leftovers.track(call), new Completion(call, callback));
  }

  /** Notes that the running callback did nothing but ask for the next call of a larger job. */
  void markInnerStep() {
    if (current != null) {
      current.wasInnerStep = true;
    }
  }

  private Optional<Object> perform(Call call) {
    try {
      return gate.perform(call);
    } catch (Denied denied) {
      throw denied.toJs();
    } catch (Exception | OutOfMemoryError failure) {
      return Optional.of(report("throwFailure", call, failure));
    }
  }

  /** Hands a failure to a function of {@code fs/failures.js}. */
  private Object report(String function, Call call, Throwable failure) {
    host.checkMemory(failure);
    Errno errno = JdkFailures.errnoOf(failure);
    if (errno == null) {
      throw new IllegalStateException("The file call " + call.kind() + " broke.", failure);
    }
    Realm realm = host.realm();
    return realm.call(
        realm.get(host.require("fs/failures"), function),
        null,
        errno.name(),
        call.kind().name(),
        textOf(call.path()),
        textOf(call.dest()));
  }

  private static @Nullable String textOf(@Nullable Location location) {
    return location == null ? null : location.text();
  }

  private final class Completion implements Operation.Callback<Optional<Object>>, CallsBack {
    private final Call call;
    private final Callback callback;
    private boolean wasInnerStep;

    Completion(Call call, Callback callback) {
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
