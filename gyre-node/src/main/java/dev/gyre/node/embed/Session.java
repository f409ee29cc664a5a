package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.CallerContext;
import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.embed.calls.JsStream;
import dev.gyre.node.embed.calls.Limits;
import dev.gyre.node.embed.calls.Ref;
import dev.gyre.node.embed.calls.Request;
import dev.gyre.node.embed.calls.Request.Verb;
import dev.gyre.node.embed.calls.Runner;
import dev.gyre.node.embed.calls.StreamSubscription;
import dev.gyre.node.embed.values.Converter;
import dev.gyre.node.embed.values.JavaValues;
import dev.gyre.node.embed.values.Types;
import dev.gyre.node.engine.heap.BoundedEngine;
import dev.gyre.node.engine.inspector.Inspector;
import dev.gyre.node.engine.realm.Engine;
import java.lang.System.Logger;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The host's side of one runtime or pool, in either mode: it makes calls, and converts values. */
final class Session {
  /** Sends a call to a runtime, which stays taken until the future has completed. */
  interface Route extends BiConsumer<Call<?>, CompletableFuture<?>> {}

  /** A module or an object, and how calls reach it. */
  record Subject(Session session, Route route, Object target, Duration deadline) {
    Subject withDeadline(Duration perCall) {
      return new Subject(session, route, target, RuntimeBuilder.positive(perCall));
    }

    <T> CompletableFuture<T> use(
        Verb verb, String name, Type type, @Nullable Object @Nullable ... arguments) {
      Call<T> call = newCall(verb, name, type, session.values.copyArguments(arguments));
      route.accept(call, call.over);
      return call;
    }

    <T> Flow.Publisher<T> stream(
        String name, Type itemType, @Nullable Object @Nullable [] arguments) {
      List<@Nullable Object> copies = session.values.copyArguments(arguments);
      return subscriber -> {
        Call<JsStream> call = newCall(Verb.CALL, name, JsStream.class, copies);
        StreamSubscription<T> subscription =
            new StreamSubscription<>(
                call, item -> session.types.convert(item, itemType), deadline, subscriber);
        route.accept(call, subscription.over);
        subscription.start();
      };
    }

    private <T> Call<T> newCall(Verb verb, String name, Type type, List<@Nullable Object> copies) {
      Request request = new Request(verb, target, name, copies, type == JsObject.class);
      Call<T> call =
          new Call<T>(
                  request,
                  deadline,
                  session.context.capture(),
                  copy -> session.types.convert(copy, type))
              .begin();
      if (target instanceof String module && session.listener != null && !(route instanceof Own)) {
        var unused = call.handle((result, failure) -> session.report(module, call, failure));
      }
      return call;
    }
  }

  /** The way straight to one runtime, for what is in no other. */
  record Own(Runner runner) implements Route {
    @Override
    public void accept(Call<?> call, CompletableFuture<?> held) {
      runner.submit(call);
    }
  }

  final JavaValues values;
  final Types types;
  final Duration deadline;

  private final CallerContext context;
  private final @Nullable Consumer<CallReport> listener;
  private volatile boolean hasHandles;
  private volatile @Nullable Inspector inspector;

  Session(
      List<Converter<?, ?>> converters,
      CallerContext context,
      @Nullable Consumer<CallReport> listener,
      Duration deadline) {
    this.values = new JavaValues(converters, context, this::returning);
    this.types = new Types(converters);
    this.context = context;
    this.listener = listener;
    this.deadline = deadline;
  }

  /** Returns an engine that DevTools can attach to, until {@link #close}. */
  Engine inspect(int port, Limits limits) {
    Inspector opened = new Inspector(port);
    inspector = opened;
    Engine engine = new BoundedEngine(limits.heap(), limits.bigIntBits(), opened);
    System.getLogger("dev.gyre").log(Logger.Level.WARNING, "DevTools can attach: " + opened.url());
    return engine;
  }

  /** Lets a script that a debugger holds go on, and so come to its end. */
  void close() {
    Optional.ofNullable(inspector).ifPresent(Inspector::close);
  }

  Subject subject(Route route, Object target) {
    return new Subject(this, route, target, deadline);
  }

  Map<String, @Nullable Object> copyEach(Map<String, Function<Types, @Nullable Object>> named) {
    Map<String, @Nullable Object> copies = new LinkedHashMap<>();
    named.forEach((name, value) -> copies.put(name, values.copy(value.apply(types), name)));
    return copies;
  }

  /** Makes what Java is given of a value that stays in its runtime. */
  Object dress(Ref ref) {
    Subject subject = subject(new Own(ref.home()), ref);
    return switch (ref.kind()) {
      case FUNCTION -> new JsFunction(subject);
      case STREAM -> new JsStream(ref, deadline);
      case OBJECT -> {
        hasHandles = true;
        yield new JsObject(subject);
      }
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private @Nullable Form returning(Object value) {
    if (value instanceof JsFunction function) {
      return new Form.Returning(
          (Ref) function.subject.target(),
          values.function(arguments -> function.call(Object.class, arguments.toArray())));
    }
    return value instanceof JsObject object
        ? new Form.Returning((Ref) object.subject.target(), null)
        : null;
  }

  /** Returns the runtime of the first JsObject within a copy, if there is one. */
  @Nullable Runner homeOf(@Nullable Object copy) {
    if (!hasHandles) {
      return null;
    } else if (copy instanceof Form.Returning back && back.elsewhere() == null) {
      return Objects.requireNonNull(back.ref()).home();
    }
    Object parts = copy instanceof Map<?, ?> map ? map.values() : copy;
    return parts instanceof Collection<?> each
        ? each.stream().map(this::homeOf).filter(Objects::nonNull).findFirst().orElse(null)
        : null;
  }

  private boolean report(String module, Call<?> call, @Nullable Throwable failure) {
    try {
      Objects.requireNonNull(listener)
          .accept(new CallReport(module, call.request.name(), call.age(), failure));
    } catch (RuntimeException broken) {
      System.getLogger("dev.gyre").log(Logger.Level.WARNING, "An onCall listener threw.", broken);
    }
    return true;
  }
}
