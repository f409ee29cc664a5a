package dev.gyre.example;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsPool;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;

/** Answers {@code GET /QUERY}, on loopback, with the page that React renders for the query. */
final class Shop implements AutoCloseable {
  /** The exports of page.mjs. */
  interface Page {
    Flow.Publisher<byte[]> render(String query);
  }

  private static final Logger LOG = System.getLogger("shop");

  /** The pool's queue bounds these, since a request that it refuses is over at once. */
  private final ExecutorService handlers = Executors.newCachedThreadPool();

  private final HttpServer server;
  private final JsPool pool;
  private final Page page;

  Shop(int port, Catalog catalog, int runtimes, int queueLength) throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
    pool =
        Gyre.builder()
            .modulesOnClassPath("js")
            .javaModule("catalog", Catalog.class, catalog)
            .env("NODE_ENV", "production")
            .output(LOG)
            .startPool(runtimes, queueLength);
    page = pool.module("./page.mjs").bind(Page.class);
    server.createContext("/", this::answer);
    server.setExecutor(handlers);
    server.start();
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  private void answer(HttpExchange exchange) throws IOException {
    if (!exchange.getRequestMethod().equals("GET")) {
      exchange.getResponseHeaders().set("Allow", "GET");
      refuse(exchange, 405);
      return;
    }
    String query = exchange.getRequestURI().getPath().substring(1);
    // A write to a client that has left throws, and closing the chunks then frees the runtime.
    try (Chunks chunks = Chunks.of(page.render(query))) {
      send(chunks, exchange);
    } catch (CompletionException failed) {
      report(failed.getCause(), exchange);
    }
  }

  /** The status waits for the first chunk, so that a refusal or an early error can still set it. */
  private static void send(Chunks chunks, HttpExchange exchange) throws IOException {
    byte[] chunk = chunks.next();
    exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    OutputStream body = exchange.getResponseBody();
    for (; chunk != null; chunk = chunks.next()) {
      body.write(chunk);
      body.flush();
    }
    exchange.close();
  }

  private static void report(Throwable failure, HttpExchange exchange) throws IOException {
    if (failure instanceof RejectedExecutionException) {
      exchange.getResponseHeaders().set("Retry-After", "1");
      refuse(exchange, 503);
      return;
    }
    LOG.log(Logger.Level.ERROR, "Rendering failed", failure);
    if (exchange.getResponseCode() != -1) {
      // The server drops the connection, so that half a page cannot pass for a whole one.
      throw new IOException(failure);
    }
    refuse(exchange, 500);
  }

  private static void refuse(HttpExchange exchange, int status) throws IOException {
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
    pool.close();
    handlers.shutdown();
  }
}
