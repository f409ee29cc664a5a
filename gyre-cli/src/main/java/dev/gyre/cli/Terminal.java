package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.options.CommandLine;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The surroundings that the command was started in, some of which only the launcher can see. */
final class Terminal {
  private static final String SAVED = "GYRE_WAS_";

  private Terminal() {}

  /** Returns a program with this process's streams, environment and working directory. */
  static Program program(CommandLine line) {
    String launcher = System.getProperty("gyre.launcher", "gyre");
    return line.toProgram(environment(), Path.of("").toAbsolutePath(), launcher, stdio());
  }

  static Stdio stdio() {
    return new Stdio(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Terminal::isTerminal);
  }

  /** Returns the descriptors that were open before the JVM opened its own. */
  static List<Integer> descriptors() {
    List<Integer> numbers = new ArrayList<>();
    for (String number : System.getProperty("gyre.descriptors", "0,1,2").split(",", 0)) {
      numbers.add(Integer.valueOf(number));
    }
    return numbers;
  }

  static boolean isTerminal(int descriptor) {
    return List.of(System.getProperty("gyre.terminals", "").split(","))
        .contains(Integer.toString(descriptor));
  }

  /**
   * The launcher changes a few variables for the JVM's sake. For each NAME it sets GYRE_WAS_NAME:
   * to "=" and the user's value, or to nothing if the user had none.
   */
  private static Map<String, String> environment() {
    Map<String, String> variables = new TreeMap<>(System.getenv());
    for (Map.Entry<String, String> saved : System.getenv().entrySet()) {
      if (saved.getKey().startsWith(SAVED)) {
        variables.remove(saved.getKey());
        String name = saved.getKey().substring(SAVED.length());
        if (saved.getValue().isEmpty()) {
          variables.remove(name);
        } else {
          variables.put(name, saved.getValue().substring(1));
        }
      }
    }
    return variables;
  }

  static PrintStream out() {
    return new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
  }

  static PrintStream err() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  }

  static void error(String message) {
    err().println("gyre: " + message);
  }
}
