package dev.gyre.node.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Facts that Linux keeps as text under /proc and /sys. */
final class Kernel {
  private static final long MILLIS_A_TICK = 10;

  private Kernel() {}

  static String text(String name) throws IOException {
    return Files.readString(Path.of("/proc", name), ISO_8859_1).strip();
  }

  static List<Double> numbers(String name, int count) throws IOException {
    return Arrays.stream(text(name).split(" ")).limit(count).map(Double::valueOf).toList();
  }

  /** Returns the size in bytes that a line such as "MemTotal: 1024 kB" gives. */
  static long size(String name, String key) throws IOException {
    List<String> found = values(name, key);
    if (found.isEmpty()) {
      throw new IOException("No data available");
    }
    return 1024 * Long.parseLong(found.get(0).replace(" kB", ""));
  }

  private static List<String> values(String name, String key) throws IOException {
    return text(name)
        .lines()
        .filter(line -> line.startsWith(key))
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2 && pair[0].strip().equals(key))
        .map(pair -> pair[1].strip())
        .toList();
  }

  static List<Facts.Processor> processors() throws IOException {
    List<String> models = values("cpuinfo", "model name");
    List<Facts.Processor> rows = new ArrayList<>();
    for (String line : text("stat").lines().filter(each -> each.matches("cpu\\d.*")).toList()) {
      String[] words = line.split(" +", 0);
      List<Long> times =
          Stream.of(1, 2, 3, 4, 6).map(at -> Long.parseLong(words[at]) * MILLIS_A_TICK).toList();
      String model = rows.size() < models.size() ? models.get(rows.size()) : "unknown";
      rows.add(new Facts.Processor(model, megahertz(words[0]), times));
    }
    return rows;
  }

  /** A virtual machine has no such file, and then Node says 0 too. */
  private static long megahertz(String cpu) throws IOException {
    Path file = Path.of("/sys/devices/system/cpu", cpu, "cpufreq/scaling_max_freq");
    return Files.isReadable(file) ? Long.parseLong(Files.readString(file).strip()) / 1000 : 0;
  }
}
