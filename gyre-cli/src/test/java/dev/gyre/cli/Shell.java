package dev.gyre.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The outcome of a bash command line in which {@code $GYRE} is the launcher. */
record Shell(int exitCode, String stdout, String stderr) {
  static final Path ROOT = Path.of(System.getProperty("gyre.root"));

  static Shell run(Path folder, String commandLine) {
    try {
      // A script file keeps accents safe from the locale of this JVM.
      Path script = Files.writeString(Files.createTempFile(folder, "command", ".sh"), commandLine);
      Path out = Files.createTempFile(folder, "out", ".txt");
      Path err = Files.createTempFile(folder, "err", ".txt");
      ProcessBuilder builder =
          new ProcessBuilder("bash", "-o", "pipefail", script.toString())
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().put("GYRE", ROOT.resolve("gyre").toString());
      Process process = builder.start();
      process.getOutputStream().close();
      int exitCode = process.onExit().join().exitValue();
      return new Shell(exitCode, Files.readString(out), Files.readString(err));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
