package dev.gyre.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A short report on a run, already in words, so that the terminal and the page say the same. */
public record Summary(List<Section> sections) {
  public static final Summary NONE = new Summary(List.of());

  /**
   * One question and its answer.
   *
   * @param key {@code longest}, {@code alive}, {@code waits}, {@code phases} or {@code promises}
   * @param note a sentence that goes with the rows or stands for them; it may be empty
   */
  public record Section(String key, String title, String note, List<Row> rows) {}

  /**
   * One line.
   *
   * @param figure the {@code value} as people read it, such as "412 ms"
   * @param callback the id of the callback that it is about
   */
  public record Row(
      String figure,
      double value,
      String text,
      @Nullable Integer callback,
      Trace.@Nullable Place place) {}
}
