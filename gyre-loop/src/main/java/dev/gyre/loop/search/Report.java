package dev.gyre.loop.search;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a search found.
 *
 * @param findings one for each outcome. The default schedule's is first, then the simplest.
 * @param schedules how many were tried
 * @param isRepeatable false if two runs of one schedule differed, so that a replay may too
 * @param untried in words, what the program was seen to depend on and the search does not vary in
 *     full. If there is any, the search is not exhaustive.
 */
public record Report<O>(
    List<Finding<O>> findings,
    long schedules,
    End end,
    boolean isRepeatable,
    List<String> untried) {
  /**
   * An outcome, and the simplest schedule that was found to give it.
   *
   * @param delays the schedule in words
   */
  public record Finding<O>(O outcome, Schedule schedule, List<String> delays) {}

  /** Why a search ended. */
  public enum End {
    /** Every schedule within the bounds on I/O and stalls was covered. */
    EXHAUSTIVE,
    TIME,
    SCHEDULES,
    FIRST_FAILURE,
    /** The queue of schedules outgrew its memory, and the costliest were dropped. */
    MEMORY,
    /** A run was so long that its later part kept to the default schedule, or was never run. */
    LENGTH,
    /** There were more than 1,000 outcomes. */
    OUTCOMES,
    /** The program does not repeat itself, so schedules mean nothing. */
    NOT_REPEATABLE,
    /**
     * No schedule was left, but {@link Report#untried} tells of outcomes that there may still be.
     */
    UNTRIED
  }

  /** Returns this report with more that is {@link #untried}. */
  public Report<O> lacking(List<String> more) {
    List<String> all = Stream.concat(untried.stream(), more.stream()).toList();
    End why = end == End.EXHAUSTIVE && !all.isEmpty() ? End.UNTRIED : end;
    return new Report<>(findings, schedules, why, isRepeatable, all);
  }

  public boolean isExhaustive() {
    return end == End.EXHAUSTIVE;
  }

  public List<O> outcomes() {
    return findings.stream().map(Finding::outcome).toList();
  }
}
