package dev.gyre.cli;

import dev.gyre.loop.steering.Unsearchable;
import dev.gyre.node.options.BadOption;
import dev.gyre.os.HotSpotFlags;
import dev.gyre.os.Linux;
import dev.gyre.os.Signals;
import java.util.List;
import java.util.zip.CRC32;

/** The entry point. It turns whatever goes wrong into a message and an exit code. */
public final class Main {
  private static final int INTERNAL_ERROR = 70;

  private Main() {}

  public static void main(String[] args) {
    new Thread(Main::tuneJvm, "gyre-link").start();
    // Halting skips the wait for compiler threads. No output is buffered.
    Runtime.getRuntime().halt(execute(List.of(args)));
  }

  /** Linking the C library takes a while, which the engine's start can hide. */
  static void tuneJvm() {
    HotSpotFlags.putOffC2();
    // A first use with the stack nearly full would leave this class broken for the whole JVM.
    new CRC32().reset();
    if (Linux.IS_HERE) {
      // The JVM would answer with a dump of its threads.
      Signals.reclaim(Signals.QUIT);
    }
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
