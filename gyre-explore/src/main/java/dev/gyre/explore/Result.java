package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.explore.compare.Noise;
import dev.gyre.explore.narration.Places;
import dev.gyre.loop.steering.Mark;
import dev.gyre.node.engine.realm.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one run came to. Two are equal if they are the same outcome. */
final class Result {
  /**
   * What a run was made of and made use of, none of which is part of its outcome.
   *
   * @param drew false if it is known to have drawn no random number
   * @param builtins the built-in files that it loaded
   */
  record Facts(
      Fingerprint fingerprint,
      Places places,
      Allowance allowance,
      Story story,
      boolean drew,
      boolean changedFiles,
      List<String> builtins) {}

  /**
   * What only a replay can tell.
   *
   * @param beginnings which of a trace's delay events each of the delays begins at
   * @param blamed the user's line for the error, if that is known
   * @param usedRandom whether it is known to have called {@code Math.random}
   */
  record Story(
      List<Remark> delays,
      List<Integer> beginnings,
      List<Mark> marks,
      List<Remark> outOfReach,
      @Nullable Site blamed,
      boolean usedRandom) {
    static final Story NONE = new Story(List.of(), List.of(), List.of(), List.of(), null, false);
  }

  private record Identity(String stdout, String stderr, int exitCode, String error, int nonText) {}

  final Transcript transcript;
  final int exitCode;
  final @Nullable Remark error;
  final @Nullable Why stoppedFor;
  final Facts facts;

  /** Whether it was stopped in full flight, so that how much it printed means nothing. */
  final boolean wasCutOff;

  private final Identity identity;
  private volatile @Nullable Identity withoutNumbers;

  Result(
      Transcript transcript,
      int exitCode,
      @Nullable Remark error,
      @Nullable Why stoppedFor,
      Facts facts) {
    this.transcript = transcript;
    this.exitCode = exitCode;
    this.error = error;
    this.stoppedFor = stoppedFor;
    this.facts = facts;
    wasCutOff = stoppedFor != null && stoppedFor != Why.IDLE;
    if (wasCutOff) {
      transcript.cutToExcerpt();
    }
    String words = stoppedFor != null ? stoppedFor.name() : error == null ? "" : error.text();
    Site site = error == null ? null : error.site();
    String where = site == null ? "" : "\n" + site.file() + ":" + site.line();
    identity =
        wasCutOff
            ? new Identity("", "", exitCode, words, 0)
            : new Identity(
                transcript.text(false),
                Noise.withoutStacks(transcript.ownStderr()),
                exitCode,
                words + where,
                31 * transcript.hashOfNonText(false) + transcript.hashOfNonText(true));
  }

  private Result(Result same, Identity identity) {
    transcript = same.transcript;
    exitCode = same.exitCode;
    error = same.error;
    stoppedFor = same.stoppedFor;
    facts = same.facts;
    wasCutOff = same.wasCutOff;
    this.identity = identity;
  }

  Result ignoringNumbersOnStderr() {
    String masked = Noise.withoutNumbers(identity.stderr());
    return new Result(
        this,
        new Identity(identity.stdout(), masked, exitCode, identity.error(), identity.nonText()));
  }

  /** Returns what the run would have come to if those lines had printed nothing. */
  Result without(List<Site> lines) {
    return new Result(transcript.without(lines), exitCode, error, stoppedFor, facts);
  }

  /** Returns a hash of how it ends, which holds no line number and no folder. */
  int hashOfEnding() {
    String words = stoppedFor != null ? stoppedFor.name() : error == null ? "" : error.text();
    return lastingHash(exitCode + " " + words);
  }

  /** As {@link #hashOfEnding}, for what it prints. */
  int hashOfOutput() {
    return lastingHash(identity.stdout() + "\n\0\n" + identity.stderr()) + identity.nonText();
  }

  private int lastingHash(String text) {
    return Fingerprint.hash(facts.places().withoutFolders(Noise.withoutStacks(text)));
  }

  boolean isFailure() {
    return exitCode != 0 || error != null;
  }

  /** Returns whether the two are equal, or may be but for times and random numbers. */
  boolean resembles(Result other) {
    return equals(other) || differsOnlyInNumbers(other);
  }

  boolean differsOnlyInNumbers(Result other) {
    return !wasCutOff && !other.wasCutOff && withoutNumbers().equals(other.withoutNumbers());
  }

  private Identity withoutNumbers() {
    Identity masked = withoutNumbers;
    if (masked == null) {
      masked =
          new Identity(
              Noise.withoutNumbers(identity.stdout()),
              Noise.withoutNumbers(identity.stderr()),
              exitCode,
              Noise.withoutNumbers(identity.error()),
              0);
      withoutNumbers = masked;
    }
    return masked;
  }

  /** Returns all that makes the outcome, word by word. */
  List<String> words() {
    String all =
        String.join(" ", identity.stdout(), identity.stderr(), identity.error(), exitCode + "");
    return List.of(all.split("\\s+", -1));
  }

  Outcome toOutcome(String token, Story story) {
    Site blamed = story.blamed();
    return new Outcome(
        transcript.text(false),
        transcript.text(true),
        transcript.ownStderr(),
        exitCode,
        error == null || blamed == null ? error : new Remark(error.text(), blamed),
        stoppedFor != null,
        story.delays(),
        token);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Result result && identity.equals(result.identity);
  }

  @Override
  public int hashCode() {
    return identity.hashCode();
  }
}
