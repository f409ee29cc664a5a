package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The types that a service is made of cross with no code by hand. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JavaTypesTest {
  record Money(long cents) {}

  public static class Entity<K> {
    private K id;

    public K getId() {
      return id;
    }

    public void setId(K id) {
      this.id = id;
    }
  }

  public static class Account extends Entity<UUID> {
    public List<Money> payments = List.of();
    @JsonIgnore public String password = "secret";

    @JsonProperty("is_open")
    private boolean open;

    public boolean isOpen() {
      return open;
    }
  }

  public static final class Point {
    private final int x;
    private final int y;

    Point(int across, int down) {
      this.x = across;
      this.y = down;
    }

    public int getX() {
      return x;
    }

    public int getY() {
      return y;
    }
  }

  public static final class Swapped {
    public final int x;
    public final int y;

    Swapped(int down, int across) {
      this.x = across;
      this.y = down;
    }
  }

  @AutoClose
  private final JsRuntime js =
      Scripts.builder()
          .converter(
              Money.class,
              BigDecimal.class,
              money -> BigDecimal.valueOf(money.cents(), 2),
              amount -> new Money(amount.movePointRight(2).longValueExact()))
          .start();

  private final JsModule calls = js.module("./calls.js");

  private String json(Object value) {
    return (String) evaluate(js, "return JSON.stringify(args[0])", value).join();
  }

  @Test
  void valuesThatHaveATextCrossAsThat() {
    for (Object value :
        List.of(
            LocalDate.of(2024, 2, 29),
            YearMonth.of(2024, 2),
            ZonedDateTime.parse("2024-10-27T02:30:00.123456789+01:00[Europe/Berlin]"),
            Duration.ofMillis(1500),
            new BigDecimal("12345678901234567890.10"),
            new UUID(1, 2),
            URI.create("https://example.org/a?b"),
            Locale.FRENCH,
            'x')) {
      assertThat(json(value)).isEqualTo("\"" + value + "\"");
      assertThat(calls.call("echo", value.getClass(), value).join()).isEqualTo(value);
    }
    assertThat(calls.call("echo", OffsetDateTime.class, Instant.EPOCH).join())
        .isEqualTo("1970-01-01T00:00Z");
    assertThat(failureOf(calls.call("echo", UUID.class, "1-2-3-4-5")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(failureOf(calls.call("echo", LocalDate.class, "2023-02-29")))
        .hasMessageContainingAll("At result", "LocalDate");
  }

  @Test
  void beanCrossesByItsPropertiesWithConvertersAndJacksonsNames() {
    Account account = new Account();
    account.setId(new UUID(0, 1));
    account.payments = List.of(new Money(1999));
    account.open = true;

    assertThat(json(account))
        .isEqualTo(
            "{\"id\":\"00000000-0000-0000-0000-000000000001\",\"payments\":[\"19.99\"],\"is_open\":true}");
    assertThat(calls.call("echo", Account.class, account).join())
        .usingRecursiveComparison()
        .isEqualTo(account);
    assertThat(failureOf(calls.call("echo", Account.class, Map.of("paiments", List.of()))))
        .hasMessageContainingAll("missing", "paiments");
    assertThat(failureOf(calls.call("echo", Money.class, "0.001"))).hasMessageContaining("Money");
  }

  @Test
  void constructorIsFilledByItsFieldsUnlessThatWouldSwapThem() {
    assertThat(calls.call("echo", Point.class, new Point(1, 2)).join().getY()).isEqualTo(2);
    assertThat(failureOf(calls.call("echo", Swapped.class, new Point(1, 2))))
        .hasMessageContaining("-parameters");
    assertThatIllegalArgumentException().isThrownBy(() -> json(new Random()));
  }

  @Test
  void treeIsItsJson() throws IOException {
    String text = "{\"a\":[1,2.5,null,true],\"b\":{\"c\":\"é\"}}";
    JsonNode tree = new ObjectMapper().readTree(text);

    assertThat(json(tree)).isEqualTo(text);
    assertThat(calls.call("echo", JsonNode.class, tree).join()).isEqualTo(tree);
    assertThat(calls.call("echo", TreeMap.class, tree).join().firstKey()).isEqualTo("a");
    assertThat(failureOf(calls.call("evaluate", JsonNode.class, "return { f() {} }")))
        .hasMessageContaining("JSON tree");
  }

  @Test
  void bytesCrossWholeOrAsAStream() throws IOException {
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    InputStream source =
        new ByteArrayInputStream(bytes) {
          @Override
          public void close() {
            closed.complete(true);
          }
        };
    ByteBuffer buffer = ByteBuffer.wrap("skip é".getBytes(UTF_8)).position(5);

    assertThat(calls.call("echo", InputStream.class, source).join().readAllBytes())
        .isEqualTo(bytes);
    assertThat(closed.join()).isTrue();
    assertThat(calls.call("echo", ByteBuffer.class, buffer).join()).isEqualTo(buffer);
    assertThat(buffer.position()).isEqualTo(5);
  }

  @Test
  void publisherIsAReadableAndKeepsItsFailure() {
    Flow.Publisher<String> broken = calls.stream("broken", String.class);
    String read = "const got = []; try { for await (const x of args[0]) got.push(x) } ";

    assertThat(evaluate(js, read + "catch (e) { return [...got, e.message] }", broken).join())
        .isEqualTo(List.of("first", "midway"));
  }

  @Test
  void errorHasBothStacksAndAHostsErrorKeepsItsParts() {
    JavaFunction refuses =
        arguments -> {
          throw new JsException("HttpError", "gone", "E_GONE", null, Map.of("status", 410), null);
        };

    assertThat(failureOf(calls.call("fail", Void.class)))
        .hasStackTraceContaining("calls.js:")
        .hasStackTraceContaining("errorHasBothStacks");
    assertThat(
            evaluate(js, "try { args[0]() } catch (e) { return [e.code, e.status] }", refuses)
                .join())
        .isEqualTo(List.of("E_GONE", 410));
  }
}
