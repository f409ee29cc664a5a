package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ChildrenTest {
  @Test
  void eventsOfAChildThatIsGyreHaveLabels() {
    Traced traced =
        Traced.of(
            """
            const code = 'console.log("hi"); setTimeout(() => process.send(1), 60_000)';
            child_process.spawn(process.execPath, ['-e', code], { stdio: ['ignore', 'pipe', 2, 'ipc'] })
              .stdout.pipe(process.stdout);
            """);
    assertThat(traced.ran().stream().map(Callback::label))
        .containsSubsequence(
            "data: stdout of child 1", "data: channel of child 1", "exit: child 1");
    assertThat(traced.output()).isEqualTo("hi\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void clockDoesNotRacePastAnotherProgram() {
    Traced traced =
        Traced.of(
            """
            setTimeout(console.log, 3_600_000, 'timer');
            child_process.spawn('sh', ['-c', 'sleep 0.05; echo child'], { stdio: 'inherit' });
            """);
    assertThat(traced.output()).isEqualTo("child\ntimer\n");
    assertThat(traced.ran().stream().map(Callback::label)).contains("exit: sh");
  }
}
