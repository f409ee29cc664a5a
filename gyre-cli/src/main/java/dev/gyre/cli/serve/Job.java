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
 * @param replays the token of the order to trace, if it is not the default; then the token of
 *     another, if the trace is to open where the two part
 */
record Job(Kind kind, String source, List<String> replays) {
  enum Kind {
    RUN("application/json", 8),
    ORDERS("application/json", 20),
    RUN_AS_PAGE("text/html", 8),
    ORDERS_AS_PAGE("text/html", 60);

    final String answerType;
    private final int seconds;

    Kind(String answerType, int seconds) {
      this.answerType = answerType;
      this.seconds = seconds;
    }
  }

  /**
   * Returns when to kill the worker, because the script is somewhere that it cannot be stopped from
   * within. A replay is two runs: one checks the token.
   */
  Duration deadline() {
    return Duration.ofSeconds(kind.seconds + 2 * Caps.TRACE.seconds() * replays.size());
  }

  void writeTo(DataOutputStream out) throws IOException {
    byte[] text = source.getBytes(UTF_8);
    out.writeUTF(kind.name());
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
    String source = new String(in.readNBytes(in.readInt()), UTF_8);
    List<String> replays = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      replays.add(in.readUTF());
    }
    return new Job(kind, source, replays);
  }
}
