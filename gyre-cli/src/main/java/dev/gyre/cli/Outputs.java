package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes what a command made, and says plainly why if it cannot. */
final class Outputs {
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private Outputs() {}

  /** Fails before the work is done, and keeps {@code input} from being written over. */
  static void checkWritable(Path file, @Nullable String input) {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file)) {
      throw cannotWrite(file, "it is a folder");
    } else if (folder == null || !Files.isDirectory(folder)) {
      throw cannotWrite(file, "its folder does not exist");
    } else if (input != null && isSame(file, Path.of(input))) {
      throw cannotWrite(file, "it is the input");
    }
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException absent) {
      return false;
    }
  }

  static void toFile(Path file, Content content) {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      content.writeTo(out);
    } catch (IOException failed) {
      throw cannotWrite(file, reason(failed));
    }
    Terminal.error("wrote " + file);
  }

  /** A reader that has had enough, as {@code head} has, is no fault. */
  static void toStandardOutput(Content content) {
    try {
      content.writeTo(Terminal.stdio().out());
    } catch (IOException failed) {
      if (!"Broken pipe".equals(failed.getMessage())) {
        throw cannotWrite("to standard output", reason(failed));
      }
    }
  }

  static void toStandardError(Content content) {
    try {
      content.writeTo(Terminal.stdio().err());
    } catch (IOException failed) {
      throw cannotWrite("to standard error", reason(failed));
    }
  }

  static Writer text(OutputStream out) {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
  }

  static String reason(IOException failed) {
    if (failed instanceof NoSuchFileException) {
      return "no such file";
    } else if (failed instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(
        failed instanceof FileSystemException known ? known.getReason() : failed.getMessage());
  }

  private static UsageException cannotWrite(Object target, String reason) {
    return new UsageException("Cannot write " + target + ": " + reason);
  }
}
