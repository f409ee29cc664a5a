package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.JsEngine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The run that the launcher records the JVM's start-up cache from. A class that is not used here is
 * loaded the slow way.
 */
public final class Training {
  private Training() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    if (JsEngine.hasJit()) {
      // One compilation would put 3,000 classes in the cache, and every start would link them.
      System.setProperty("polyglot.engine.CompileOnly", "no function is named so");
    }
    Path script = Path.of(args[0], "training.js");
    try (InputStream source = requireNonNull(Training.class.getResourceAsStream("training.js"))) {
      Files.writeString(script, new String(source.readAllBytes(), UTF_8));
    }
    int failures = Main.execute(List.of("run", script.toString()));
    failures += Main.execute(List.of("--version"));
    failures += Main.execute(List.of("run", "--virtual-time", "--eval", "setTimeout(Date.now, 1)"));
    failures +=
        Main.execute(List.of("run", "--no-warnings", "--virtual-time", "-r", "fs", "-p", "1"));
    System.exit(failures);
  }
}
