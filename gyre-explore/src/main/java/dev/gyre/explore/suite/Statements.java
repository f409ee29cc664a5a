package dev.gyre.explore.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.Remark;
import dev.gyre.explore.suite.Verdict.Line;
import dev.gyre.explore.suite.Verdict.Statement;
import dev.gyre.node.suite.Conductor.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Quotes the lines of errors and delays from the files, since what ran may have been compiled. */
final class Statements {
  private Statements() {}

  static Statement of(Project project, @Nullable Failure failure) {
    String file = failure == null ? null : failure.file();
    return new Statement(
        failure == null ? "It fails." : failure.message(),
        failure == null || file == null ? List.of() : List.of(line(project, file, failure.line())));
  }

  static List<Statement> of(Project project, List<Remark> delays) {
    return delays.stream()
        .map(
            delay ->
                new Statement(
                    delay.text(),
                    Stream.of(delay.site(), delay.rival())
                        .filter(Objects::nonNull)
                        .map(site -> line(project, site.file(), site.line()))
                        .distinct()
                        .toList()))
        .toList();
  }

  private static Line line(Project project, String name, int number) {
    String text =
        textOf(project, name).lines().skip(Math.max(0, number - 1)).findFirst().orElse("");
    return new Line(project.shorten(pathOf(project, name)), number, text.strip());
  }

  private static Path pathOf(Project project, String name) {
    return project.root.resolve(name.startsWith("file:") ? URI.create(name).getPath() : name);
  }

  /** Returns nothing for a file that only a test has written. */
  static String textOf(Project project, String name) {
    try {
      return new String(Files.readAllBytes(pathOf(project, name)), UTF_8).replace("\uFEFF", "");
    } catch (IOException absent) {
      return "";
    }
  }

  /** Makes a sentence of a clause. */
  static String sentence(String clause) {
    boolean isProse = clause.matches("(?s)(it|its|the|a|two|one|work|what|decorators) .*");
    return (isProse ? Character.toUpperCase(clause.charAt(0)) + clause.substring(1) : clause) + ".";
  }
}
