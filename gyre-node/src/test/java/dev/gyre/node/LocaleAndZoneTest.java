package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** Each program takes both from its own environment, though all share one engine. */
class LocaleAndZoneTest {
  private static final String LOCALE = "Intl.NumberFormat().resolvedOptions().locale";

  private static String print(String expression, Map<String, String> env) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), out, out, descriptor -> false);
    Program.Entry entry = new Program.Eval("console.log(" + expression + ")");
    Path cwd = Path.of("").toAbsolutePath();
    new Spec(
            Run.ENGINE,
            Machine.real(new VirtualWorld()),
            new Program(entry, List.of(), env, cwd, "gyre", stdio))
        .run();
    return out.toString(UTF_8).strip();
  }

  @Test
  void localeComesFromTheFirstVariableThatIsSet() {
    assertThat(print(LOCALE, Map.of("LC_ALL", "C.UTF-8", "LANG", "de_DE"))).isEqualTo("en-US");
    assertThat(print(LOCALE, Map.of("LC_MESSAGES", "de_DE", "LANG", "fr"))).isEqualTo("de-DE");
    assertThat(print(LOCALE, Map.of("LC_TIME", "de_DE"))).isEqualTo("en-US");
  }

  @Test
  void numbersAndZoneNamesFollowTheLocale() {
    Map<String, String> env = Map.of("LANG", "de_DE.UTF-8", "TZ", "Asia/Tokyo");

    assertThat(print("1234.5.toLocaleString(), new Date(0).toTimeString()", env))
        .isEqualTo("1.234,5 09:00:00 GMT+0900 (Japanische Normalzeit)");
  }

  @Test
  void zoneIsNeitherAnotherProgramsNorTheJvms() {
    String offset = "new Date(0).getTimezoneOffset()";
    TimeZone jvm = TimeZone.getDefault();
    String before = print(offset, Map.of());

    assertThat(print("(process.env.TZ = 'Etc/GMT+11', " + offset + ")", Map.of())).isEqualTo("660");
    assertThat(print(offset, Map.of())).isEqualTo(before);
    assertThat(TimeZone.getDefault()).isEqualTo(jvm);
  }
}
