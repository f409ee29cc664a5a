package dev.gyre.os;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.BitSet;

/** What the whole process does at a signal. Numbers are those of Linux. */
public final class Signals {
  public static final int HUP = 1;
  public static final int INT = 2;
  public static final int QUIT = 3;
  public static final int KILL = 9;
  public static final int TERM = 15;

  /** A real-time signal that nothing uses. It is ignored once a process has reclaimed others. */
  public static final int MARK = 52;

  static final int ACTION_SIZE = 152;

  private static final long IGNORE = 1;

  private static final BitSet RECLAIMED = new BitSet();

  private Signals() {}

  /** As {@link #useDefault}, but only the first time, so that it undoes no later handler. */
  public static synchronized void reclaim(int... signals) {
    for (int signal : signals) {
      if (!RECLAIMED.get(signal)) {
        RECLAIMED.set(signal);
        useDefault(signal);
      }
    }
    Libc.sigaction(MARK, Libc.bytesOf(Libc.struct(ACTION_SIZE).putLong(0, IGNORE)), null);
  }

  /** Gives a signal the kernel's own effect, in place of the JVM's or an inherited one. */
  public static void useDefault(int signal) {
    Libc.sigaction(signal, new byte[ACTION_SIZE], null);
  }

  /**
   * Runs {@code action} on another thread at each signal, and returns what undoes that.
   *
   * @param name such as {@code SIGHUP}
   */
  public static Runnable handle(String name, Runnable action) {
    if (name.equals("SIGQUIT") && Linux.IS_HERE) {
      Quit.handle(action);
      return () -> useDefault(QUIT);
    }
    return throughTheJvm(name, action);
  }

  /** Uses {@code sun.misc.Signal} by reflection: javac's warning about it cannot be turned off. */
  private static Runnable throughTheJvm(String name, Runnable action) {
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
