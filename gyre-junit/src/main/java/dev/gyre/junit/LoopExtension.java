package dev.gyre.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Orders;
import dev.gyre.loop.search.Report;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/** Skips JUnit's own calls of a test and its set-up, and makes them in each run of a loop. */
final class LoopExtension implements InvocationInterceptor, ParameterResolver {
  private static final ThreadLocal<Views> RUN = new ThreadLocal<>();

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return context.getTestMethod().isPresent()
        && parameter.getDeclaringExecutable() instanceof Method
        && Views.has(parameter.getParameter().getType());
  }

  /** Outside a run, the value is for a call that will be skipped. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Views views = RUN.get();
    return views == null ? null : views.get(parameter.getParameter().getType());
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    throw new UnsupportedOperationException(
        "A @TestFactory cannot run on a loop. Call Orders.check in its tests instead.");
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> test, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, test, context);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> test, ExtensionContext context)
      throws Throwable {
    call.skip();
    Instances instances = Instances.of(context);
    Annotation nearest = nearest(context);
    if (nearest instanceof EverySchedule options) {
      search(options, loop -> play(loop, options.threads(), instances.anew(), test), context);
    } else {
      runOnce(loop -> play(loop, ((VirtualTime) nearest).threads(), instances, test));
    }
  }

  private static Annotation nearest(ExtensionContext context) {
    return Optional.<Annotation>empty()
        .or(() -> findAnnotation(context.getElement(), EverySchedule.class))
        .or(() -> findAnnotation(context.getElement(), VirtualTime.class))
        .orElseGet(() -> nearest(context.getParent().orElseThrow()));
  }

  private static void play(
      EventLoop loop, int threads, Instances instances, ReflectiveInvocationContext<Method> test) {
    Views views = new Views(loop, loop.newExecutor(threads).unrefPeriodicTasks());
    Class<?>[] types = test.getExecutable().getParameterTypes();
    Object[] arguments = test.getArguments().toArray();
    for (int i = 0; i < types.length; i++) {
      arguments[i] = Views.has(types[i]) ? views.get(types[i]) : arguments[i];
    }
    RUN.set(views);
    try {
      instances.call(test.getExecutable(), arguments);
    } finally {
      RUN.remove();
    }
  }

  private static void runOnce(Consumer<EventLoop> test) throws Throwable {
    EventLoop loop = EventLoop.virtual();
    try {
      loop.run(
          () -> {
            test.accept(loop);
            long most = loop.callbacksBegun() + Bounds.DEFAULT.callbacks();
            loop.onEachTurn(() -> failIfEndless(loop, most));
          });
    } catch (CompletionException wrapped) {
      throw wrapped.getCause() == null ? wrapped : wrapped.getCause();
    }
  }

  private static void failIfEndless(EventLoop loop, long most) {
    if (loop.callbacksBegun() > most) {
      loop.onUncaught(
          thrown -> {
            throw (AssertionError) thrown;
          });
      throw new AssertionError(
          "The test has returned, but its loop never ends. Cancel its intervals, and shut down its"
              + " own executors. It is kept alive by "
              + loop.resources());
    }
  }

  private static void search(
      EverySchedule options, Consumer<EventLoop> test, ExtensionContext context) {
    if (!options.replay().isEmpty()) {
      Orders.replay(options.replay(), test);
      return;
    }
    Bounds bounds =
        Bounds.DEFAULT
            .withStall(Duration.ofMillis(options.stallMillis()))
            .withTime(Duration.ofSeconds(options.seconds()));
    try {
      Report<?> report = Orders.check(bounds, test);
      String end = report.isExhaustive() ? "exhaustive" : "not exhaustive: " + report.end();
      context.publishReportEntry("schedules", report.schedules() + ", " + end);
    } catch (AssertionError failure) {
      if (failure.getCause() instanceof TestAbortedException assumption) {
        throw assumption;
      }
      String message =
          String.valueOf(failure.getMessage())
              .replaceFirst(
                  "Orders.replay\\((\"[^\"]+\"), program\\)", "@EverySchedule(replay = $1)");
      throw new AssertionError(message, failure.getCause());
    }
  }
}
