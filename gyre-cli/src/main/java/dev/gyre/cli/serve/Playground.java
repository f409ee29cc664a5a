package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The server: it hands out the page, and passes the page's scripts to a worker. */
public final class Playground implements AutoCloseable {
  private record Asset(String name, String type) {}

  private static final Map<String, Asset> ASSETS =
      Map.of(
          "/", new Asset("index.html", "text/html"),
          "/playground.js", new Asset("playground.js", "text/javascript"),
          "/playground.css", new Asset("playground.css", "text/css"),
          "/icon.svg", new Asset("icon.svg", "image/svg+xml"),
          "/licences.txt", new Asset("licences.txt", "text/plain"));

  private static final Map<String, Job.Kind> JOBS =
      Map.of("/run", Job.Kind.RUN, "/search", Job.Kind.SEARCH, "/search-on", Job.Kind.SEARCH_ON);

  private static final String REPLAY = "replay=";
  private static final int LONGEST_QUERY = 20_000;
  private static final int HEARTBEAT_MILLIS = 50;

  private final HttpServer server;
  private final Gate gate;
  private final Workers workers;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /**
   * Starts to serve on the loopback interface.
   *
   * @param port 0 for any that is free
   * @throws java.net.BindException if the port cannot be had
   */
  public Playground(int port) throws IOException {
    // The JDK's server has no other way to be told. Without the first, answers wait 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("jdk.httpserver.maxConnections", "100");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    gate = new Gate(server.getAddress().getPort());
    workers = new Workers();
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** Returns the address to open, which holds the token. */
  public String address() {
    return gate.address();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String nonce = Gate.secret();
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Security-Policy", policy(nonce));
      headers.set("Cross-Origin-Opener-Policy", "same-origin");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cache-Control", "no-store");
      try {
        route(exchange, nonce);
      } catch (Refusal refusal) {
        send(exchange, refusal.status, "text/plain", refusal.reason.getBytes(UTF_8));
      }
    }
  }

  /** The nonce is for the style sheet that CodeMirror writes. */
  private static String policy(String nonce) {
    return "default-src 'none'; script-src 'self'; img-src 'self' data:; connect-src 'self';"
        + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        + (" style-src 'self' 'nonce-" + nonce + "'");
  }

  private void route(HttpExchange exchange, String nonce) throws IOException, Refusal {
    gate.checkSender(exchange.getRequestHeaders());
    String path = exchange.getRequestURI().getRawPath();
    Asset asset = ASSETS.get(path);
    Job.Kind kind = JOBS.get(path);
    if (asset != null) {
      checkMethod(exchange, "GET", "HEAD");
      String text = Resources.read(asset.name()).replace("STYLE_NONCE", nonce);
      send(exchange, 200, asset.type(), text.getBytes(UTF_8));
    } else if (kind != null) {
      gate.checkToken(exchange.getRequestHeaders());
      checkMethod(exchange, "POST");
      answer(
          exchange, new Job(kind, script(exchange), replays(exchange.getRequestURI().getQuery())));
    } else {
      throw new Refusal(404, "There is no such page.");
    }
  }

  /**
   * A job lasts only as long as its request. The JDK's server learns that a page has hung up only
   * when a write fails, so spaces go ahead of the JSON while the job runs.
   */
  private void answer(HttpExchange exchange, Job job) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, 0);
    OutputStream body = exchange.getResponseBody();
    Future<byte[]> result = threads.submit(() -> workers.perform(job));
    try {
      while (true) {
        try {
          body.write(result.get(HEARTBEAT_MILLIS, MILLISECONDS));
          return;
        } catch (TimeoutException notYet) {
          body.write(' ');
          body.flush();
        }
      }
    } catch (ExecutionException | InterruptedException failed) {
      body.write(Answer.problem("The script could not be started: " + failed.getMessage()));
    } finally {
      result.cancel(true);
    }
  }

  private static void checkMethod(HttpExchange exchange, String... allowed) throws Refusal {
    if (!List.of(allowed).contains(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", String.join(", ", allowed));
      throw new Refusal(405, "The method must be " + allowed[0] + ".");
    }
  }

  private static Job.Script script(HttpExchange exchange) throws IOException, Refusal {
    byte[] body = exchange.getRequestBody().readNBytes(Caps.SOURCE_BYTES + 1);
    if (body.length > Caps.SOURCE_BYTES) {
      throw new Refusal(413, "A script may be " + Caps.SOURCE_BYTES / 1000 + " kB at most.");
    }
    String type = exchange.getRequestHeaders().getFirst("Content-Type");
    return new Job.Script("text/typescript".equals(type), new String(body, UTF_8));
  }

  private static List<String> replays(@Nullable String query) throws Refusal {
    if (query == null) {
      return List.of();
    }
    List<String> tokens = List.of(query.replaceFirst("^" + REPLAY, "").split(",", -1));
    if (!query.startsWith(REPLAY) || query.length() > LONGEST_QUERY || tokens.size() > 2) {
      throw new Refusal(400, "The only query is replay=TOKEN or replay=TOKEN,TOKEN.");
    }
    return tokens;
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    boolean headOnly = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, headOnly ? -1 : body.length);
    if (!headOnly) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    workers.close();
    threads.shutdownNow();
  }
}
