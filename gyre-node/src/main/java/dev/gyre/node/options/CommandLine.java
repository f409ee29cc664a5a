package dev.gyre.node.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What follows {@code node} on a command line.
 *
 * @param rest the script, if there is one, and its arguments
 */
public record CommandLine(List<Flag> flags, List<String> rest) {
  /** Reads flags up to the first other word, or to {@code --}. Throws {@link BadOption}. */
  public static CommandLine parse(List<String> words) {
    List<Flag> flags = new ArrayList<>();
    List<String> rest = words;
    while (!rest.isEmpty() && rest.get(0).startsWith("-") && !rest.get(0).equals("-")) {
      if (rest.get(0).equals("--")) {
        return new CommandLine(flags, rest.subList(1, rest.size())).checked();
      }
      Flag flag = Flag.read(rest);
      flags.add(flag);
      rest = rest.subList(flag.words().size(), rest.size());
    }
    return flags.isEmpty() ? new CommandLine(flags, rest) : new CommandLine(flags, rest).checked();
  }

  /** Puts the flags of a value of NODE_OPTIONS first, where the others override them. */
  public CommandLine under(String nodeOptions) {
    List<Flag> all = new ArrayList<>();
    List<String> words = split(nodeOptions);
    while (!words.isEmpty() && words.get(0).startsWith("-")) {
      String word = words.get(0);
      if (!Flag.isKnown(word) || !Flags.isForEnvironment(Flags.nameOf(word.split("=", 2)[0]))) {
        throw new BadOption(word + " is not allowed in NODE_OPTIONS");
      }
      Flag flag = Flag.read(words);
      all.add(flag);
      words = words.subList(flag.words().size(), words.size());
    }
    all.addAll(flags);
    return new CommandLine(all, rest).checked();
  }

  /** Spaces divide words, but not between double quotes, where a backslash escapes. */
  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"') {
        quoted = !quoted;
      } else if (next == ' ' && !quoted) {
        words.add(word.toString());
        word.setLength(0);
      } else {
        word.append(next == '\\' && quoted && i + 1 < text.length() ? text.charAt(++i) : next);
      }
    }
    if (quoted) {
      throw new BadOption("invalid value for NODE_OPTIONS (unterminated string)");
    }
    words.add(word.toString());
    words.removeAll(List.of(""));
    return words;
  }

  /** Returns each flag's Boolean, its last String, or the List of all its values. */
  public Map<String, Object> values() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Flag flag : flags) {
      if (Flags.kindOf(flag.name()) == Flags.Kind.LIST) {
        values.put(flag.name(), all(flag.name()));
      } else if (flag.name().equals("print") && flag.value() instanceof String code) {
        values.put("print", true);
        values.put("eval", code);
      } else {
        values.put(flag.name(), flag.value());
      }
    }
    return values;
  }

  /** Returns the values of a flag that may be repeated. */
  public List<String> all(String name) {
    List<String> values = new ArrayList<>();
    for (Flag flag : flags) {
      if (flag.name().equals(name)) {
        values.add(flag.value().toString());
      }
    }
    return values;
  }

  /** Returns the words of the flags, but for those that are named. */
  public List<String> wordsWithout(List<String> names) {
    List<String> words = new ArrayList<>();
    for (Flag flag : flags) {
      if (!names.contains(flag.name())) {
        words.addAll(flag.words());
      }
    }
    return words;
  }

  /** With no script, this reads one from standard input. Throws {@link BadOption}. */
  public Program toProgram(Map<String, String> env, Path cwd, String execPath, Stdio stdio) {
    Map<String, Object> values = values();
    Program.Entry entry;
    List<String> arguments = rest;
    if (values.get("eval") instanceof String code) {
      entry = new Program.Eval(code);
    } else if (Boolean.TRUE.equals(values.get("test"))) {
      entry = new Program.Tests();
    } else {
      String file = rest.isEmpty() ? "-" : rest.get(0);
      entry = file.equals("-") ? new Program.Stdin(readAll(stdio)) : new Program.File(file);
      arguments = rest.subList(Math.min(1, rest.size()), rest.size());
    }
    return new Program(entry, arguments, env, cwd, execPath, stdio, wordsWithout(List.of()));
  }

  private CommandLine checked() {
    Map<String, Object> values = values();
    for (List<String> pair : Flags.RIVALS) {
      if (!Boolean.FALSE.equals(values.getOrDefault(pair.get(0), false))
          && !Boolean.FALSE.equals(values.getOrDefault(pair.get(1), false))) {
        throw new BadOption(
            "either --" + pair.get(0) + " or --" + pair.get(1) + " can be used, not both");
      }
    }
    return this;
  }

  private static String readAll(Stdio stdio) {
    try {
      // FileInputStream.readAllBytes seeks, which a pipe cannot.
      return new String(new BufferedInputStream(stdio.in()).readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new BadOption("cannot read standard input: " + unreadable.getMessage());
    }
  }
}
