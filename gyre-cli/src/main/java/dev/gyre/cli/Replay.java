package dev.gyre.cli;

import dev.gyre.explore.Explorer;
import dev.gyre.explore.InvalidToken;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import java.io.IOException;

/** What {@code run --replay} does. It stands apart so that a plain run loads none of it. */
final class Replay {
  private Replay() {}

  static int run(String token, Program program) {
    Explorer explorer = new Explorer(new JsEngine(), program);
    try {
      Outcome outcome = explorer.replay(token, program.stdio().out(), program.stdio().err());
      Remark error = outcome.error();
      if (error != null && outcome.wasStopped()) {
        Terminal.error(error.text());
      }
      return outcome.exitCode();
    } catch (InvalidToken refused) {
      throw new UsageException(String.valueOf(refused.getMessage()));
    } catch (IOException failed) {
      throw new UsageException("Cannot write the output: " + Outputs.reason(failed));
    } finally {
      explorer.notes().forEach(Terminal::error);
    }
  }
}
