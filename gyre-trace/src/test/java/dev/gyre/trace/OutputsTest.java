package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.as;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import dev.gyre.trace.output.Perfetto;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.output.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class OutputsTest {
  private static final Trace TIMER =
      Traced.of("setTimeout(function ring() { console.log('a'); }, 5);").trace();
  private static final String JSON = new String(JsonLines.toBytes(TIMER), UTF_8);

  private static String table(Trace trace, boolean colour) throws IOException {
    StringWriter out = new StringWriter();
    Table.write(trace, out, colour);
    return out.toString();
  }

  @Test
  void tableShowsOutputInPlace() throws IOException {
    assertThat(table(TIMER, false))
        .isEqualTo(
            """
             turn  phase             ms  queue     callback
                0  main               0  main      main script
                1  timers             5  timers    setTimeout 5 ms -> ring  (line 1)
                                                   > a

            Nothing keeps the loop alive, so the process exits. Exit code 0, at 5 ms.
            """);
    assertThat(table(TIMER, true)).contains("\033[33mtimers");
  }

  @Test
  void tableSpellsOutTerminalEscapes() throws IOException {
    String code =
        """
        const name = '\\x1b]0;title\\x07';
        setImmediate({ ['\\x1b[2J']() { console.log(name, '\\r\\x9b\\u202e'); throw Error(name); } }['\\x1b[2J']);
        """;

    assertThat(table(Traced.of(code).trace(), false))
        .contains("> \\x9b\\u202e", "Error: \\x1b]0;title\\x07")
        .doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]");
  }

  private static List<String> printed(String code, boolean colour) throws IOException {
    return table(Traced.of("const w = (s) => process.stdout.write(s);" + code).trace(), colour)
        .lines()
        .filter(line -> line.startsWith(" ".repeat(39)))
        .map(String::strip)
        .toList();
  }

  @Test
  void tableShowsWhatATerminalWould() throws IOException {
    assertThat(printed("w('Loading'); w('.'); w(' done\\n\\n')", false))
        .containsExactly("> Loading. done", ">");
    assertThat(printed("w('Loading'); setImmediate(w, '.'); setImmediate(w, '\\n')", false))
        .containsExactly("> Loading", "> Loading.");
    assertThat(
            printed(
                "w('10%\\r5'); w('\\r\\n'); w('abc\\b\\x1b[K!\\n'); w('old\\x1b[2K\\x1b[1Gnew')",
                false))
        .containsExactly("> 50%", "> ab!", "> new");
    assertThat(printed("w('\\x1b[3'); w('1mred\\x1b[0m\\x1b[2A\\x1b[?25l\\x1bc <b>')", false))
        .containsExactly("> red <b>");
  }

  @Test
  void programsColoursEndWithTheirText() throws IOException {
    assertThat(printed("w('\\x1b[8m\\x1b[38;5;9ma\\x1b[4mb\\n')", true))
        .singleElement(as(STRING))
        .endsWith("\033[38;5;9ma\033[0m\033[4;38;5;9mb\033[0m");
  }

  @Test
  void tableOfALongRunIsShort() throws IOException {
    Trace quiet = Traced.of("for (let i = 0; i < 1045; i++) setImmediate(Date);").trace();
    Trace runaway = Traced.of("setInterval(console.log, 1);", new Limits(900, 99, 1, 60)).trace();

    assertThat(table(quiet, false)).contains("1,001 more, with no output").hasLineCount(49);
    assertThat(table(runaway, false))
        .contains("lines left out", "--max-callbacks")
        .hasLineCount(221);
  }

  @Test
  void jsonLinesAreAsDocumented() {
    assertThat(JSON.lines())
        .containsSubsequence(
            json(
                "{'type':'wait','time':0,'queue':'timers','id':1,'kind':'timeout','name':'ring',"
                    + "'label':'setTimeout 5 ms','cause':0,'source':0,'line':1,'delay':5,'code':[0,11,48]}"),
            json("{'type':'phase','time':1,'phase':'pending','turn':1,'alive':1}"),
            json("{'type':'begin','time':5,'queue':'timers','id':1}"),
            json("{'type':'output','time':5,'stream':'stdout','text':'a\\n','id':1}"),
            json("{'type':'end','time':5,'queue':'timers','id':1,'alive':null}"));
    assertThat(JSON).startsWith(json("{'type':'header','format':'gyre-trace','version':1,"));
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  @Test
  void perfettoHasAnArrowFromCauseToCallback() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Perfetto.write(TIMER, out);

    assertThat(out.toString(UTF_8))
        .containsSubsequence(
            json("{'ph':'B','name':'main script','cat':'gyre','ts':2,"),
            json("{'ph':'E','name':'','cat':'gyre','ts':4,"),
            json("{'ph':'B','name':'setTimeout 5 ms ring','cat':'gyre','ts':5004,"),
            json("{'ph':'s','name':'cause','cat':'gyre','ts':3,'pid':1,'tid':2,'id':1,"),
            json("{'ph':'f','name':'cause','cat':'gyre','ts':5004,'pid':1,'tid':2,'id':1,"));
  }

  @Test
  void pageHoldsNoEnvironment() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Trace trace = Traced.of("process.env.TOKEN.length // mine").trace();
    Page.write(List.of(new Page.Tab("", JsonLines.toBytes(trace), 0)), out);

    assertThat(out.toString(UTF_8)).contains("// mine").doesNotContain(Traced.SECRET);
  }

  @Test
  void pageHoldsALargeTraceAsShapesAndSteps() throws IOException {
    String code = "for (let i = 0; i < 3000; i++) setImmediate(Date); // \ud83d\ude00";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Page.write(List.of(new Page.Tab("", JsonLines.toBytes(Traced.of(code).trace()), 0)), out);
    String body = out.toString(UTF_8).split("\" data-gzip>", 2)[1].split("<", 2)[0];
    byte[] packed =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(body)))
            .readAllBytes();

    assertThat(new String(packed, UTF_8))
        .startsWith(json("{'packed':1,'data':[0,1,0,0,"))
        .containsOnlyOnce(json("{'line':{'type':'begin','queue':'check'},'vary':['time','id']}"))
        .hasSizeLessThan(100_000);
  }

  private static byte[] read(byte[] bytes) throws Exception {
    return SavedTrace.read(new ByteArrayInputStream(bytes));
  }

  private static void assertRefused(String text, String cause) {
    assertThatThrownBy(() -> read(text.getBytes(UTF_8))).hasMessageContaining(cause);
  }

  @Test
  void savedTraceIsReadBack() throws Exception {
    assertThat(read(JSON.getBytes(UTF_8))).asString(UTF_8).isEqualTo(JSON);
  }

  @Test
  void traceCutAnywhereIsCalledTruncated() {
    byte[] whole = JSON.getBytes(UTF_8);
    for (int length = 1; length < whole.length - 1; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut)).as("at %d", length).hasMessageContaining("is truncated");
    }
  }

  @Test
  void foreignOrDamagedFileIsNamedAsSuch() {
    assertRefused("", "is empty");
    assertRefused("<html>", "not a Gyre trace");
    assertRefused("{\"traceEvents\":[]}", "not a Gyre trace");
    assertRefused("{\n  \"name\": \"package\"\n}", "not a Gyre trace");
    assertRefused(JSON.replace("\"version\":1", "\"version\":2"), "format version 2");
    assertRefused(JSON.replace("{\"type\":\"return\"}", "?"), "line 6 is not a JSON object");
    assertRefused(JSON.replace("\"text\":\"a\\n\"", "\"text\":1"), "has no valid \"text\"");
    assertRefused(JSON.replace("\"id\":1}", "\"id\":7}"), "never scheduled");
    assertRefused(JSON + JSON, "after the exit line");
  }
}
