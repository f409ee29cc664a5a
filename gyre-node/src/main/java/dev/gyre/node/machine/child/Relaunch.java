package dev.gyre.node.machine.child;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.os.Names;
import dev.gyre.os.Signals;
import dev.gyre.os.Spawn;
import dev.gyre.os.Terminals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Starts Gyre again with the command line that the launcher gave this JVM. The launcher's shell
 * would take longer, need a PATH, add variables and lose argv0.
 */
final class Relaunch {
  private static final String MAIN = "dev.gyre.cli.Main";

  /** For each NAME that the launcher changed, the program gets back GYRE_WAS_NAME. */
  private static final String SAVED = "GYRE_WAS_";

  private Relaunch() {}

  static boolean isLauncher(String file) {
    return file.equals(System.getProperty("gyre.launcher"));
  }

  /**
   * Returns whether a process is Gyre, and still has the JVM's own handlers, which answer a signal
   * with an exit code.
   */
  static boolean isStarting(int pid) {
    try {
      Path process = Path.of("/proc/" + pid);
      String status = Files.readString(process.resolve("status"), ISO_8859_1);
      int at = status.indexOf("SigIgn:\t") + "SigIgn:\t".length();
      long ignored = Long.parseUnsignedLong(status, at, at + 16, 16);
      return (ignored & 1L << (Signals.MARK - 1)) == 0
          && Files.readString(process.resolve("cmdline"), ISO_8859_1).contains("\0" + MAIN + "\0");
    } catch (IOException gone) {
      return false;
    }
  }

  /** Returns an equivalent of {@code spawn}, which names the launcher. */
  static Spawn of(Spawn spawn, Map<String, String> variables) throws IOException {
    if (Stream.concat(spawn.arguments().stream(), spawn.environment().stream())
        .anyMatch(Relaunch::changesTheJvm)) {
      return spawn;
    }
    byte[] line = Files.readAllBytes(Path.of("/proc/self/cmdline"));
    List<String> words = new ArrayList<>();
    for (int start = 0, end = 0; end < line.length && !words.contains(MAIN); end++) {
      if (line[end] == 0) {
        words.add(Names.decode(line, start, end));
        start = end + 1;
      }
    }
    if (!words.remove(MAIN) || words.stream().anyMatch(word -> word.startsWith("-Xmx"))) {
      return spawn;
    }
    List<Integer> given = spawn.descriptors();
    words.removeIf(word -> word.matches("(?s)-Dgyre\\.(argv0|terminals|descriptors)=.*"));
    if (!spawn.arguments().isEmpty()) {
      words.add("-Dgyre.argv0=" + spawn.arguments().get(0));
    }
    words.add("-Dgyre.terminals=" + those(3, slot -> Terminals.isTerminal(given.get(slot))));
    words.add(
        "-Dgyre.descriptors="
            + those(given.size(), slot -> slot < 3 || given.get(slot) != Spawn.NONE));
    words.add(MAIN);
    spawn.arguments().stream().skip(1).forEach(words::add);
    return new Spawn(
        words.get(0), words, forTheJvm(variables), spawn.cwd(), given, spawn.leadsSession());
  }

  /** The launcher alone knows what to make of these. */
  private static boolean changesTheJvm(String word) {
    return word.contains("old-space")
        || word.contains("old_space")
        || (word.startsWith("GYRE_JAVA_OPTIONS=")
            && !word.equals("GYRE_JAVA_OPTIONS=" + System.getenv("GYRE_JAVA_OPTIONS")));
  }

  private static String those(int count, IntPredicate test) {
    return IntStream.range(0, count)
        .filter(test)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(","));
  }

  private static List<String> forTheJvm(Map<String, String> variables) {
    for (String saved : System.getenv().keySet()) {
      if (saved.startsWith(SAVED)) {
        String name = saved.substring(SAVED.length());
        variables.put(saved, variables.containsKey(name) ? "=" + variables.get(name) : "");
        variables.compute(name, (key, theirs) -> System.getenv(name));
      }
    }
    return variables.entrySet().stream()
        .map(each -> each.getKey() + "=" + each.getValue())
        .toList();
  }
}
