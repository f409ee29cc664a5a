package dev.gyre.node.options;

import dev.gyre.node.options.Flags.Kind;
import java.util.List;

/**
 * One flag of a command line.
 *
 * @param value a Boolean or a String. That of {@code print} is its code, if it has any.
 * @param words the one or two words that spell it
 */
public record Flag(String name, Object value, List<String> words) {
  /** Tells whether a word names a flag that Gyre honours. */
  public static boolean isKnown(String word) {
    String spelling = spellingIn(word);
    return word.startsWith("-")
        && (Flags.kindOf(Flags.nameOf(spelling)) != null
            || Flags.kindOf(negatedBy(spelling)) != null);
  }

  /** Reads the flag that {@code words} start with. */
  public static Flag read(List<String> words) {
    String word = words.get(0);
    String spelling = spellingIn(word);
    String name = Flags.nameOf(spelling);
    Kind kind = Flags.kindOf(name);
    if (kind == null) {
      return negated(word, negatedBy(spelling));
    } else if (kind == Kind.ALWAYS_OFF) {
      throw new BadOption("bad option: " + word);
    }
    boolean valueFollows = spelling.equals(word) && words.size() > 1;
    valueFollows = valueFollows && !words.get(1).startsWith("-");
    boolean printsCode = name.equals("print") && (valueFollows || word.equals("-pe"));
    if (!printsCode && (kind == Kind.SWITCH || kind == Kind.ALWAYS_ON)) {
      return new Flag(name, true, List.of(word));
    } else if (!valueFollows && word.length() <= spelling.length() + 1) {
      throw new BadOption(word + " requires an argument");
    }
    String value = valueFollows ? words.get(1) : word.substring(spelling.length() + 1);
    if (!Flags.allows(name, value)) {
      throw new BadOption("invalid value for " + spelling + ": " + value);
    }
    return valueFollows
        ? new Flag(name, value.startsWith("\\-") ? value.substring(1) : value, words.subList(0, 2))
        : new Flag(name, value, List.of(word));
  }

  private static Flag negated(String word, String name) {
    Kind kind = Flags.kindOf(name);
    if (kind == Kind.VALUE || kind == Kind.LIST) {
      throw new BadOption(word + " is an invalid negation because it is not a boolean option");
    } else if (kind != Kind.SWITCH && kind != Kind.ALWAYS_OFF) {
      throw new BadOption("bad option: " + word);
    }
    return new Flag(name, false, List.of(word));
  }

  private static String spellingIn(String word) {
    int equals = word.startsWith("--") ? word.indexOf('=') : -1;
    return equals < 0 ? word : word.substring(0, equals);
  }

  private static String negatedBy(String spelling) {
    boolean isNegation = spelling.startsWith("--no-") || spelling.startsWith("--no_");
    return isNegation ? Flags.nameOf("--" + spelling.substring("--no-".length())) : "";
  }
}
