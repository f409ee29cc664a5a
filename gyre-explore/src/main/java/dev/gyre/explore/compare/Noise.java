package dev.gyre.explore.compare;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parts of a program's output that can differ between two runs of one outcome. */
public final class Noise {
  /** A number, a date's field, a duration with its unit, an id, or a temporary name. */
  private static final Pattern MAY_BE_A_READING =
      Pattern.compile(
          "\\((?:h:m)?m:ss\\.mmm\\)|[ \\u2500]+|[/-][a-z_.-]{0,99}+[A-Z0-9][\\w.-]*+"
              + "|(?<![A-Za-z])[A-Za-z]*+[0-9][\\w.,:]*+");

  /** A line of a stack trace. The last may open the error's fields, or end in a comma. */
  private static final Pattern FRAME =
      Pattern.compile(
          " {4,}+(?:at .*(?::[0-9]+\\)?|\\((?:native|<[\\w-]+>|index [0-9]+)\\)|<[\\w-]+>)"
              + "(?: \\{|,)?|\\.\\.\\. [0-9]+ lines matching cause stack trace \\.\\.\\.)");

  private static final Pattern COLOUR = Pattern.compile("\033\\[[0-9;]*+m");

  private Noise() {}

  /** Spaces and rules go too, since a table's columns are as wide as its numbers. */
  public static String withoutNumbers(String text) {
    return MAY_BE_A_READING.matcher(text).replaceAll("");
  }

  public static boolean isFrame(String line) {
    return FRAME.matcher(COLOUR.matcher(line).replaceAll("")).matches();
  }

  /** A stack tells which of several callbacks happened to come last, and little else. */
  public static String withoutStacks(String text) {
    return Arrays.stream(text.split("\n", -1))
        .filter(line -> !isFrame(line))
        .collect(Collectors.joining("\n"));
  }
}
