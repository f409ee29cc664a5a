package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What lasts beyond one crossing: objects, a call's signal, and its caller's context. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HandlesTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  interface Cart {
    int add(String item);
  }

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final ByteArrayOutputStream out =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
          log.add(USER.get() + " " + new String(bytes, offset, length, UTF_8).strip());
        }
      };

  @AutoClose
  private final JsPool pool =
      Scripts.builder()
          .context(USER)
          .output(out, out)
          .function("user", arguments -> USER.get())
          .warm("./cart.mjs", "isCart", 1, Map.of("signal", Gyre.SIGNAL))
          .startPool(2, 2, 20);

  private final JsModule carts = pool.module("./cart.mjs");

  @Test
  void objectKeepsItsStateBehindAHandleUntilItIsClosed() throws InterruptedException {
    JsObject cart = carts.construct("Cart", "Ada").join();
    cart.call("add", Integer.class, "tea").join();
    cart.set("owner", "Bob").join();

    assertThat(cart.bind(Cart.class).add("mug")).isEqualTo(2);
    assertThat(cart.get("owner", String.class).join()).isEqualTo("Bob");
    assertThat(Reader.of(cart.stream("items", String.class), 1).signals.take()).isEqualTo("tea");
    assertThat(failureOf(cart.call("pay", Void.class))).hasMessageContaining("'pay'");
    cart.close();
    assertThat(failureOf(cart.call("add", Void.class, "pot"))).hasMessageContaining("closed");
  }

  @Test
  void callThatIsPassedAHandleGoesToItsRuntimeAndNoOtherTakesIt() {
    Map<String, JsObject> order = Map.of("cart", carts.call("open", JsObject.class, "Ada").join());

    assertThat(IntStream.range(0, 8).mapToObj(i -> carts.call("isCart", Boolean.class, order)))
        .allMatch(CompletableFuture::join);
    try (JsRuntime other = Scripts.builder().start()) {
      assertThat(failureOf(other.module("./calls.js").call("echo", Object.class, order)))
          .hasMessageContaining("another runtime");
    }
  }

  @Test
  void givingUpAbortsTheCallsSignal() {
    assertThat(abortReason(false)).isEqualTo("AbortError");
    assertThat(abortReason(true)).isEqualTo("AbortError");
    CompletableFuture<Object> aborted = new CompletableFuture<>();
    JavaFunction tell = arguments -> aborted.complete(arguments.get(0));
    JavaFunction ignore = arguments -> null;
    failureOf(carts.withDeadline(Duration.ofSeconds(1)).call("watch", Void.class, ignore, tell));

    assertThat(aborted.join()).isEqualTo("TimeoutError");
  }

  private Object abortReason(boolean isStream) {
    CompletableFuture<Object> began = new CompletableFuture<>();
    CompletableFuture<Object> aborted = new CompletableFuture<>();
    JavaFunction begin = began::complete;
    JavaFunction tell = arguments -> aborted.complete(arguments.get(0));
    if (isStream) {
      Reader reader = Reader.of(carts.stream("watchAsStream", String.class, begin, tell), 1);
      began.thenRun(reader.subscription.join()::cancel).join();
    } else {
      CompletableFuture<Void> call = carts.call("watch", Void.class, begin, tell, Gyre.SIGNAL);
      began.thenRun(() -> call.cancel(true)).join();
    }
    return aborted.join();
  }

  @Test
  void contextFollowsEachCallIntoFunctionsAndOutput() {
    CompletableFuture<Object> gate = new CompletableFuture<>();
    String script = "await args[0]; await new Promise(setImmediate); console.log(user())";
    List<CompletableFuture<Void>> calls =
        Stream.of("ada", "bob", null)
            .map(
                user -> {
                  USER.set(user);
                  return pool.module("./calls.js").call("evaluate", Void.class, script, gate);
                })
            .toList();
    gate.complete(0);
    calls.forEach(CompletableFuture::join);

    assertThat(log).containsExactlyInAnyOrder("ada ada", "bob bob", "null null");
  }
}
