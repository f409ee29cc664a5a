package dev.gyre.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.example.Catalog.Product;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The shop has one runtime and room for one request to wait. Each test ends the search itself. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShopTest {
  private static final List<Product> TEA = List.of(new Product("Th\u00e9 <vert>", 450));

  private final HttpClient client = HttpClient.newHttpClient();
  private final CompletableFuture<List<Product>> found = new CompletableFuture<>();
  private ConfigurableApplicationContext shop;
  private URI address;

  @BeforeEach
  void open() {
    SpringApplication application = new SpringApplication(Shop.class);
    application.addInitializers(
        (GenericApplicationContext context) ->
            context.registerBean(Catalog.class, () -> this::search, bean -> bean.setPrimary(true)));
    shop =
        application.run(
            "--server.port=0",
            "--gyre.runtimes=1",
            "--gyre.queue-length=1",
            "--gyre.deadline=1m",
            "--logging.level.root=off",
            "--spring.main.banner-mode=off");
    String port = shop.getEnvironment().getProperty("local.server.port");
    address = URI.create("http://127.0.0.1:" + port + "/search/");
  }

  @AfterEach
  void close() {
    shop.close();
  }

  private CompletionStage<List<Product>> search(String query) {
    if (query.equals("broken")) {
      throw new IllegalStateException("The catalog is down.");
    }
    return found;
  }

  private CompletableFuture<HttpResponse<InputStream>> get(String query) {
    HttpRequest request = HttpRequest.newBuilder(address.resolve(query)).build();
    return client.sendAsync(request, BodyHandlers.ofInputStream());
  }

  private static String readUntil(String text, InputStream in) throws IOException {
    StringBuilder read = new StringBuilder();
    while (read.indexOf(text) < 0) {
      int next = in.read();
      assertThat(next).as("%s should come after %s", text, read).isNotNegative();
      read.append((char) next);
    }
    return read.toString();
  }

  private static String rest(HttpResponse<InputStream> response) throws IOException {
    return new String(response.body().readAllBytes(), UTF_8);
  }

  @Test
  void headingArrivesBeforeTheProductsAreFound() throws IOException {
    HttpResponse<InputStream> response = get("%3Ctea%3E").join();
    assertThat(readUntil("Searching...", response.body()))
        .startsWith("<!DOCTYPE html>")
        .contains("<h1>Results for &quot;&lt;tea&gt;&quot;</h1>");

    found.complete(TEA);
    assertThat(rest(response))
        .contains("<li>Th\u00e9 &lt;vert&gt;: $4.50</li>")
        .endsWith("</html>");
  }

  @Test
  void fullQueueAnswers503() throws IOException {
    HttpResponse<InputStream> rendering = get("first").join();
    var second = get("second");
    var third = get("third");
    assertThat(second.applyToEither(third, HttpResponse::statusCode).join()).isEqualTo(503);

    found.complete(TEA);
    assertThat(rest(rendering)).endsWith("</html>");
    assertThat(List.of(second.join().statusCode(), third.join().statusCode()))
        .containsExactlyInAnyOrder(200, 503);
  }

  @Test
  void clientThatLeavesFreesItsRuntime() throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write("GET /search/tea HTTP/1.1\r\nHost: shop\r\n\r\n".getBytes(UTF_8));
      readUntil("Searching...", socket.getInputStream());
      // A reset makes the server's very next write fail.
      socket.setSoLinger(true, 0);
    }
    found.complete(TEA);

    assertThat(rest(get("tea").join())).contains("$4.50");
  }

  @Test
  void errorBeforeTheFirstByteAnswers500() throws IOException {
    assertThat(get("broken").join().statusCode()).isEqualTo(500);

    found.complete(TEA);
    assertThat(rest(get("tea").join())).contains("$4.50");
  }
}
