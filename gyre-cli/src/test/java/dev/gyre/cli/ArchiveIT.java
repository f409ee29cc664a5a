package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive to a path with spaces, and runs it through a link. */
class ArchiveIT {
  private static final String NAME = "gyre-" + System.getProperty("gyre.version");
  private static final String LISTING = "find 'my apps' -type f -exec cksum {} + | sort";

  @TempDir Path folder;

  @BeforeEach
  void unpack() {
    Path archive = Shell.ROOT.resolve("gyre-cli/target/" + NAME + ".tar.gz");
    run("mkdir 'my apps' bin && tar -xzf '%s' -C 'my apps'".formatted(archive));
    run("ln -s '../my apps/%s/bin/gyre' bin/gyre".formatted(NAME));
  }

  private Shell run(String commandLine) {
    String setUp = "export JAVA_HOME='%s' XDG_CACHE_HOME=\"$PWD/my cache\"; ";
    Shell shell = Shell.run(folder, setUp.formatted(System.getProperty("java.home")) + commandLine);
    assertThat(shell.exitCode()).as(shell.stderr()).isZero();
    return shell;
  }

  @Test
  void holdsOneFolder() {
    assertThat(run("ls -A 'my apps'").stdout()).isEqualTo(NAME + "\n");
    assertThat(run("cd 'my apps'/* && find . -type f").stdout().lines())
        .contains("./LICENSE", "./docs/embedding.md", "./licences/npm-libraries.txt");
  }

  @Test
  void keepsItsCacheWithTheUserAndSurvivesAMove() {
    String unpacked = run(LISTING).stdout();
    run("chmod -R a-w 'my apps'");
    assertThat(run("bin/gyre --version").stdout())
        .contains("JDK " + System.getProperty("java.version"))
        .containsPattern("AppCDS|AOT cache");
    assertThat(run("bin/gyre -e 'console.log(process.argv[1])' 'a b'"))
        .isEqualTo(new Shell(0, "a b\n", ""));
    assertThat(run(LISTING).stdout()).isEqualTo(unpacked);
    assertThat(run("ls -ld 'my cache/gyre'").stdout()).startsWith("drwx------");
    String before = run("ls 'my cache/gyre'").stdout();

    run("chmod -R u+w 'my apps' && mv 'my apps'/* moved");
    assertThat(run("moved/bin/gyre --version").stdout()).containsPattern("AppCDS|AOT cache");
    assertThat(run("ls 'my cache/gyre'").stdout()).hasLineCount(1).isNotEqualTo(before);
  }

  @Test
  void runsWithNowhereToWrite() {
    run("touch 'my cache'");

    assertThat(run("bin/gyre --version").stdout()).contains("no start-up cache");
    assertThat(run("bin/gyre -e 'setTimeout(console.log, 1, 42)'"))
        .isEqualTo(new Shell(0, "42\n", ""));
  }
}
