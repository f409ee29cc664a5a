package dev.gyre.node.process;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * The JDK's {@code sun.misc.Signal}, by reflection: javac's warning about it cannot be turned off.
 */
final class SystemSignal {
  private SystemSignal() {}

  /** Runs {@code action} on another thread at each signal. Returns what undoes that. */
  static Runnable handle(String name, Runnable action) {
    try {
      Class<?> type = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Object signal = type.getConstructor(String.class).newInstance(name.substring("SIG".length()));
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(run, 0, type));
      Object previous = install(signal, handlerType, handler);
      return () -> install(signal, handlerType, previous);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("This JVM cannot handle " + name, missing);
    }
  }

  private static Object install(Object signal, Class<?> handlerType, Object handler) {
    try {
      return signal
          .getClass()
          .getMethod("handle", signal.getClass(), handlerType)
          .invoke(null, signal, handler);
    } catch (ReflectiveOperationException refused) {
      throw new LinkageError("This JVM cannot handle " + signal, refused);
    }
  }
}
