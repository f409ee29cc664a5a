package dev.gyre.node.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Speaks the DevTools protocol to a runtime, as Chrome would. */
class DevToolsTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Path FOLDER = Path.of("src/test/js/embed/fixtures");

  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private RuntimeBuilder builder;
  private WebSocket debugger;
  private int port;

  @BeforeEach
  void findAPort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 0, LOOPBACK)) {
      port = free.getLocalPort();
    }
    builder = Gyre.builder().modules(FOLDER).preload("./cart.js").inspect(port);
  }

  private String get(String path, String host) throws IOException {
    try (Socket socket = new Socket(LOOPBACK, port)) {
      String request = "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private void attachAndBreakAtTheSum() throws Exception {
    String address =
        get("/json/list", "127.0.0.1:" + port).replaceFirst("(?s).*(ws://[^\"]+).*", "$1");
    StringBuilder message = new StringBuilder();
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean isLast) {
            message.append(part);
            if (isLast) {
              heard.add(message.toString());
              message.setLength(0);
            }
            socket.request(1);
            return null;
          }
        };
    debugger =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address), listener)
            .get();
    send("Runtime.enable", "");
    send("Debugger.enable", "");
    send("Runtime.runIfWaitingForDebugger", "");
    send("Debugger.setBreakpointByUrl", "'urlRegex': '.*cart.js', 'lineNumber': 6");
    await("breakpointId");
  }

  private void send(String method, String parameters) {
    String json = "{'id': 1, 'method': '" + method + "', 'params': {" + parameters + "}}";
    debugger.sendText(json.replace('\'', '"'), true).join();
  }

  private String await(String words) throws InterruptedException {
    while (true) {
      String message = heard.take();
      if (message.contains(words)) {
        return message;
      }
    }
  }

  private static CompletableFuture<Integer> total(JsModule cart) {
    return cart.call("total", Integer.class, (Object) new int[] {41});
  }

  @Test
  void aBreakpointHoldsACallPastItsDeadlineAndShowsAVariable() throws Exception {
    try (JsPool pool = builder.startPool(1, 1)) {
      attachAndBreakAtTheSum();
      CompletableFuture<Integer> paused = total(pool.module("./cart.js"));
      assertThat(await("Debugger.paused")).contains("\"functionName\":\"total\"");
      CompletableFuture<Integer> queued =
          pool.module("./cart.js").withDeadline(Duration.ofSeconds(1)).get("zero", Integer.class);
      assertThatThrownBy(() -> queued.get(2_500, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);

      // The padding needs the longest kind of frame, in both directions.
      String padding = "x".repeat(70_000);
      send(
          "Debugger.evaluateOnCallFrame",
          "'callFrameId': '0', 'expression': '`price ${price} " + padding + "`'");
      assertThat(await("\"value\":\"price")).contains("price 41 " + padding);
      send("Debugger.resume", "");

      assertThat(paused.join()).isEqualTo(41);
      assertThat(queued.join()).isZero();
      assertThat(pool.stats().restarts()).isZero();
    }
  }

  @Test
  void aPausedScriptGoesOnWhenTheDebuggerLeaves() throws Exception {
    try (JsRuntime js = builder.start()) {
      attachAndBreakAtTheSum();
      CompletableFuture<Integer> paused = total(js.module("./cart.js"));
      await("Debugger.paused");
      debugger.abort();

      assertThat(paused.join()).isEqualTo(41);
      assertThatThrownBy(
              js.module("./cart.js").withDeadline(Duration.ofMillis(50)).call("hang", Object.class)
                  ::join)
          .hasCauseInstanceOf(TimeoutException.class);

      attachAndBreakAtTheSum();
      CompletableFuture<Integer> again = total(js.module("./cart.js"));
      await("Debugger.paused");
      debugger.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
      assertThat(again.join()).isEqualTo(41);
    }
  }

  @Test
  void closingEndsAPauseAndFreesThePortAndTheThreads() throws Exception {
    JsRuntime js = builder.start();
    attachAndBreakAtTheSum();
    CompletableFuture<Integer> paused = total(js.module("./cart.js"));
    await("Debugger.paused");
    js.close();

    assertThat(paused).isDone();
    js.exitCode().toCompletableFuture().join();
    builder.start().close();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().contains("inspector")) {
        thread.join();
      }
    }
  }

  @Test
  @SuppressWarnings("try")
  void whatCannotAttachIsRefused() throws IOException {
    try (JsRuntime unused = builder.start()) {
      assertThat(get("/json/list", "shop.example:" + port)).startsWith("HTTP/1.1 403");
      assertThat(get("/guess", "localhost")).startsWith("HTTP/1.1 404");
      assertThatThrownBy(builder::start).hasMessage("Cannot listen for DevTools on port " + port);
    }
    assertThatThrownBy(builder.isolated()::start).hasMessageContaining("isolated()");
  }
}
