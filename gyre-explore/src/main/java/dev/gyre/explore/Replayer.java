package dev.gyre.explore;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.Mark;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Token;
import dev.gyre.node.engine.realm.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the outcome that a token expects, or says why it cannot. */
final class Replayer {
  /** A token's outcome was among the first that a search found, so a short one finds it again. */
  private static final Bounds AGAIN =
      Bounds.DEFAULT.withIo(Bounds.UNLIMITED).withSchedules(200).stoppingAtFailure();

  /** How many sets of lines are tried as the ones that were added. */
  private static final int MOST_GUESSES = 2_000;

  private static final int MOST_ADDED_LINES = 8;

  /**
   * A token's run.
   *
   * @param note how it falls short of what the token expects, if it does
   */
  record Replayed(Result result, Schedule schedule, Allowance allowance, @Nullable String note) {
    Replayed noting(String words) {
      return new Replayed(result, schedule, allowance, words);
    }
  }

  private final Surroundings surroundings;

  Replayer(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  Result run(ScheduledWorld world, Allowance allowance) {
    Cutter cutter =
        new Cutter(new Patience(allowance.budget(), () -> true), false, allowance.cut());
    return new Run(
            surroundings,
            surroundings.freshStage(world, Variation.NONE),
            world,
            cutter,
            null,
            Variation.NONE,
            Bounds.UNLIMITED)
        .toEnd();
  }

  /** Which modules a schedule loads is known only once it has run. */
  Replayed replay(String text) {
    Token token = parse(text, Token::parse);
    new Fingerprint(surroundings.program).checkArguments(token.program());
    Allowance allowance = parse(token.limits(), Allowance::of);
    ScheduledWorld world = token.world(Long.MAX_VALUE);
    Result result = run(world, allowance);
    if (surroundings.input.isLate()) {
      surroundings.input.awaitEnd(allowance.budget().time());
      return replay(text);
    } else if (token instanceof Token.Named named) {
      return judge(named, new Replayed(result, world.schedule(), allowance, null), world.missed());
    }
    result.facts.fingerprint().check(token.program());
    return new Replayed(result, ((Token.Counted) token).schedule(), allowance, null);
  }

  private static <T, R> R parse(T part, Function<T, R> parser) {
    try {
      return parser.apply(part);
    } catch (IllegalArgumentException unreadable) {
      throw new InvalidToken(String.valueOf(unreadable.getMessage()));
    }
  }

  private Replayed judge(Token.Named token, Replayed run, List<Mark> missed) {
    Result result = run.result();
    if (isExpected(token, result)) {
      return run;
    }
    boolean hasChanged = result.facts.fingerprint().value() != token.program();
    boolean endsAlike = result.hashOfEnding() == token.ending();
    if (endsAlike && hasChanged && onlyPrintsMore(token, result)) {
      return run.noting(
          "the program prints more than when the token was made, and is otherwise at its outcome");
    } else if (endsAlike && result.error != null) {
      return run.noting(
          "the run ends in the error that the token expects, but prints something else");
    }
    Replayed found = hasChanged || result.wasCutOff ? null : searchAgain(token, run.allowance());
    if (found != null) {
      return found.noting(
          "the token's delays no longer give its outcome, so others that do were used");
    }
    throw new InvalidToken(
        (hasChanged
                ? "The program has changed since the replay token was made"
                : "The program's code is the same, but something else has changed since the replay"
                    + " token was made, such as a file that it reads or the environment")
            + (missed.isEmpty()
                ? ". Under the same delays it now "
                    + (endsAlike ? "prints something else" : ends(result))
                : ": " + missed.get(0).missing())
            + ". Explore it again for a new token.");
  }

  /** A hold that the old failure cut short now goes on, and may meet a timeout. */
  private static String ends(Result result) {
    Remark error = result.error;
    List<Remark> delays = result.facts.story().delays();
    String how =
        error == null
            ? "ends with exit code " + result.exitCode + ", which is not the token's outcome"
            : "ends otherwise (" + error.text().lines().findFirst().orElse("") + ")";
    if (!result.isFailure() || delays.isEmpty()) {
      return how;
    }
    String last = delays.get(delays.size() - 1).text();
    return how + ". " + last.substring(0, last.length() - 1);
  }

  private static boolean isExpected(Token.Named token, Result result) {
    return result.hashOfEnding() == token.ending()
        && (result.hashOfOutput() == token.output()
            || result.ignoringNumbersOnStderr().hashOfOutput() == token.output());
  }

  /** Tries leaving out what a few of the user's lines printed, the fewest first. */
  private static boolean onlyPrintsMore(Token.Named token, Result result) {
    List<Site> lines = result.transcript.lines();
    List<List<Site>> guesses = new ArrayList<>(List.of(List.of()));
    for (int next = 0; next < guesses.size(); next++) {
      List<Site> guess = guesses.get(next);
      if (isExpected(token, result.without(guess))) {
        return true;
      }
      int from = guess.isEmpty() ? 0 : lines.indexOf(guess.get(guess.size() - 1)) + 1;
      for (int i = from;
          i < lines.size() && guesses.size() < MOST_GUESSES && guess.size() < MOST_ADDED_LINES;
          i++) {
        List<Site> more = new ArrayList<>(guess);
        more.add(lines.get(i));
        guesses.add(more);
      }
    }
    return false;
  }

  /** The same program can take other steps under another release of Gyre. */
  private @Nullable Replayed searchAgain(Token.Named token, Allowance allowance) {
    long late = token.marks().stream().mapToLong(Mark::millis).sum();
    Bounds bounds =
        AGAIN.withStall(AGAIN.stall().plusMillis(Math.min(late, Duration.ofDays(30).toMillis())));
    NodeSubject program =
        new NodeSubject(surroundings, new Patience(allowance.budget(), () -> true), bounds);
    program.isSought = result -> isExpected(token, result);
    for (Report.Finding<Result> found : program.search(bounds).findings()) {
      if (isExpected(token, found.outcome())) {
        return new Replayed(found.outcome(), found.schedule(), allowance, null);
      }
    }
    return null;
  }
}
