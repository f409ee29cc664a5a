package dev.gyre.node.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.Run;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.permissions.Permissions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpecTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private Spec specOf(String code) {
    Stdio stdio = new Stdio(InputStream.nullInputStream(), out, out, fd -> false);
    Path cwd = Path.of("").toAbsolutePath();
    Program program = new Program(new Program.Eval(code), List.of(), Map.of(), cwd, "gyre", stdio);
    return new Spec(Run.ENGINE, Machine.virtual(new VirtualWorld()), program);
  }

  @Test
  void restrictionCannotBeLifted() {
    Spec limited = specOf("require('os').hostname()").restrictedTo(Permissions.NO_RIGHTS);

    assertThatIllegalStateException().isThrownBy(() -> limited.restrictedTo(Permissions.ALL));
    assertThat(limited.run()).isEqualTo(1);
    assertThat(out.toString(StandardCharsets.UTF_8)).contains("allowMachineFacts");
  }

  @Test
  void laterBudgetOnlyNarrowsAndNoCatchHoldsOffTheStop() {
    Spec spec =
        specOf("for (;;) try { console.log('x') } catch {}")
            .with(host -> host.supervisor().limitTo(Budget.UNLIMITED.withOutput(300)))
            .with(host -> host.supervisor().limitTo(Budget.UNLIMITED.withOutput(900)));

    assertThat(spec.run()).isEqualTo(124);
    assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("x\nx\nx\n");
  }
}
