package dev.gyre.cli;

import dev.gyre.loop.steering.Unsearchable;
import dev.gyre.node.options.BadOption;
import dev.gyre.os.HotSpotFlags;
import dev.gyre.os.Linux;
import dev.gyre.os.Signals;
import java.util.List;
import java.util.Map;

/** The entry point. It turns whatever goes wrong into a message and an exit code. */
public final class Main {
  private static final int INTERNAL_ERROR = 70;

  /**
   * HotSpot profiles a method for C2 from its 200th call, in code that is slow to make and to run.
   * It puts that off while C2 has a backlog, but for methods that it finds old. These make any
   * queue a backlog, and a method old at 400,000 calls. A command line takes no such values.
   */
  private static final Map<String, Long> PROFILE_LATE =
      Map.of("Tier3DelayOn", -1L, "Tier3DelayOff", -1L, "TieredOldPercentage", 200_000L);

  private Main() {}

  public static void main(String[] args) {
    new Thread(Main::tuneJvm, "gyre-link").start();
    // Halting skips the wait for compiler threads. No output is buffered.
    Runtime.getRuntime().halt(execute(List.of(args)));
  }

  /** Linking the C library takes a while, which the engine's start can hide. */
  static void tuneJvm() {
    if (!Linux.IS_HERE) {
      return;
    }
    if (System.getProperty("java.vm.name").matches("(OpenJDK|Java HotSpot).*")) {
      HotSpotFlags.set(PROFILE_LATE);
    }
    // The JVM would answer with a dump of its threads.
    Signals.reclaim(Signals.QUIT);
  }

  static int execute(List<String> args) {
    try {
      RunCommand plain = RunCommand.parsePlain(args);
      return plain != null ? plain.call() : GyreCommand.execute(args);
    } catch (OutOfMemoryError exhausted) {
      return FullHeap.end();
    } catch (RuntimeException | Error fault) {
      return reportFault(fault);
    }
  }

  static int reportFault(Throwable fault) {
    if (fault instanceof BadOption) {
      Terminal.error(String.valueOf(fault.getMessage()));
      return BadOption.EXIT_CODE;
    } else if (fault instanceof Unsearchable) {
      Terminal.error(String.valueOf(fault.getMessage()));
      return UsageException.EXIT_CODE;
    }
    Terminal.error("internal error: " + fault + "\nSet GYRE_DEBUG=1 for details to report.");
    if (System.getenv("GYRE_DEBUG") != null) {
      fault.printStackTrace(Terminal.err());
    }
    return INTERNAL_ERROR;
  }
}
