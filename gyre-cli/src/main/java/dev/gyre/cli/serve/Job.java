package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What the server asks of a worker.
 *
 * @param replays the token of the schedule to trace, if it is not the default; then the token of
 *     another, if a trace with no delay is to open where the two part
 */
record Job(Kind kind, Script script, List<String> replays) {
  record Script(boolean isTypeScript, String text) {
    String file() {
      return isTypeScript ? "main.ts" : "main.js";
    }
  }

  enum Kind {
    RUN(12),
    SEARCH(20),
    /** Goes on with the last search, if that was of the same script. */
    SEARCH_ON(20),
    /** Ends the job before it early. It has no answer of its own. */
    STOP(0);

    private final int seconds;

    Kind(int seconds) {
      this.seconds = seconds;
    }
  }

  static final Job STOP = new Job(Kind.STOP, new Script(false, ""), List.of());

  /**
   * Returns when to kill the worker, because the script is somewhere that it cannot be stopped from
   * within. A replay is two runs: one checks the token.
   */
  Duration deadline() {
    return Duration.ofSeconds(kind.seconds + 2 * Caps.TRACE.seconds() * replays.size());
  }

  void writeTo(DataOutputStream out) throws IOException {
    byte[] text = script.text().getBytes(UTF_8);
    out.writeUTF(kind.name());
    out.writeBoolean(script.isTypeScript());
    out.writeInt(text.length);
    out.write(text);
    out.writeInt(replays.size());
    for (String replay : replays) {
      out.writeUTF(replay);
    }
    out.flush();
  }

  static Job readFrom(DataInputStream in) throws IOException {
    Kind kind = Kind.valueOf(in.readUTF());
    Script script = new Script(in.readBoolean(), new String(in.readNBytes(in.readInt()), UTF_8));
    List<String> replays = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      replays.add(in.readUTF());
    }
    return new Job(kind, script, replays);
  }
}
