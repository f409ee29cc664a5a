package dev.gyre.loop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoopFilesTest extends LoopTest {
  private final LoopFiles files = new LoopFiles(loop);

  @TempDir Path folder;

  @Test
  void readFileTakesFourTurns() throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), "content");
    files.readFile(file).thenAccept(bytes -> log.add(new String(bytes, UTF_8)));
    files.stat(file).thenAccept(stat -> log.add("size " + stat.size()));
    countTurns(1);

    assertRuns("size 7", "turn 1", "turn 2", "turn 3", "content", "turn 4");
  }

  @Test
  void writeFileReplacesWhatWasThere() throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), "a longer text");
    files
        .writeFile(file, "short".getBytes(UTF_8))
        .thenCompose(length -> files.readFile(file))
        .thenAccept(bytes -> log.add(new String(bytes, UTF_8)));

    assertRuns("short");
  }

  @Test
  void failuresRejectWithTheirCause() {
    for (Path path : new Path[] {folder.resolve("missing"), folder}) {
      files
          .readFile(path)
          .then(bytes -> "read")
          .recover(failure -> failure.getClass().getSimpleName())
          .thenAccept(log::add);
    }

    assertRuns("NoSuchFileException", "IOException");
  }

  private void countTurns(int turn) {
    if (turn <= 4) {
      loop.setImmediate(
          () -> {
            log.add("turn " + turn);
            countTurns(turn + 1);
          });
    }
  }
}
