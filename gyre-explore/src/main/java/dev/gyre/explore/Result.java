package dev.gyre.explore;

import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.search.Token;
import dev.gyre.node.engine.Site;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one run came to. Two are equal if they are the same outcome. */
final class Result {
  /** A number, a date's field, a duration with its unit, an id, or a temporary name. */
  private static final Pattern MAY_BE_A_READING =
      Pattern.compile(
          "[ \\u2500]+|[/-][a-z_.-]{0,99}+[A-Z0-9][\\w.-]*+|(?<![A-Za-z])[A-Za-z]*+[0-9][\\w.,:]*+");

  private record Identity(String stdout, int exitCode, String error) {}

  final Transcript transcript;
  final int exitCode;
  final @Nullable Remark error;
  final Fingerprint fingerprint;
  final List<Remark> delays;

  /** Whether it was stopped in full flight, so that how much it printed means nothing. */
  final boolean wasCutOff;

  private final CutOff.@Nullable Why stoppedFor;
  private final Identity identity;
  private volatile @Nullable Identity withoutNumbers;

  Result(
      Transcript transcript,
      int exitCode,
      @Nullable Remark error,
      CutOff.@Nullable Why stoppedFor,
      Fingerprint fingerprint,
      List<Remark> delays) {
    this.transcript = transcript;
    this.exitCode = exitCode;
    this.error = error;
    this.stoppedFor = stoppedFor;
    wasCutOff = stoppedFor != null && stoppedFor != CutOff.Why.IDLE;
    if (wasCutOff) {
      transcript.cutToExcerpt();
    }
    this.fingerprint = fingerprint;
    this.delays = delays;
    String words = error == null ? "" : error.text();
    Site site = error == null ? null : error.site();
    String where = site == null ? "" : "\n" + site.file() + ":" + site.line();
    identity =
        wasCutOff
            ? new Identity("", exitCode, words)
            : new Identity(transcript.text(false), exitCode, words + where);
  }

  boolean isFailure() {
    return exitCode != 0 || error != null;
  }

  boolean differsOnlyInNumbers(Result other) {
    return !wasCutOff && !other.wasCutOff && withoutNumbers().equals(other.withoutNumbers());
  }

  private Identity withoutNumbers() {
    Identity masked = withoutNumbers;
    if (masked == null) {
      masked = new Identity(mask(identity.stdout()), exitCode, mask(identity.error()));
      withoutNumbers = masked;
    }
    return masked;
  }

  /** Spaces and rules go too, since a table's columns are as wide as its numbers. */
  private static String mask(String text) {
    return MAY_BE_A_READING.matcher(text).replaceAll("");
  }

  Outcome toOutcome(Schedule schedule, List<Remark> causes) {
    String token = new Token(fingerprint.value(), schedule).toString();
    return new Outcome(
        transcript.text(false),
        transcript.text(true),
        exitCode,
        error,
        stoppedFor != null,
        causes,
        token);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Result result && identity.equals(result.identity);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(identity);
  }
}
