package dev.gyre.node.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2 && pair[0].strip().equals(key))
        .map(pair -> pair[1].strip())
        .toList();
  }

  /** Returns each processor's model and MHz, and its user, nice, system, idle and irq time. */
  static List<List<Object>> processors() throws IOException {
    List<String> models = values("cpuinfo", "model name");
    List<List<Object>> rows = new ArrayList<>();
    for (String line : text("stat").lines().filter(each -> each.matches("cpu\\d.*")).toList()) {
      String[] words = line.split(" +", 0);
      List<Object> row = new ArrayList<>();
      row.add(rows.size() < models.size() ? models.get(rows.size()) : "unknown");
      row.add(megahertz(words[0]));
      for (int column : new int[] {1, 2, 3, 4, 6}) {
        row.add(Long.parseLong(words[column]) * MILLIS_A_TICK);
      }
      rows.add(row);
    }
    return rows;
  }

  /** A virtual machine has no such file, and then Node says 0 too. */
  private static long megahertz(String cpu) throws IOException {
    Path file = Path.of("/sys/devices/system/cpu", cpu, "cpufreq/scaling_max_freq");
    return Files.isReadable(file) ? Long.parseLong(Files.readString(file).strip()) / 1000 : 0;
  }
}
