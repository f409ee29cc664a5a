package dev.gyre.example;

import dev.gyre.example.Catalog.Product;
import dev.gyre.node.embed.Gyre;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Serves the shop on the port that the argument names, or on 8080. */
public final class Main {
  private static final int QUEUE_LENGTH = 64;
  private static final List<Product> STOCK =
      List.of(new Product("Green tea", 450), new Product("Teapot", 2400), new Product("Mug", 900));

  private Main() {}

  public static void main(String[] args) throws IOException {
    // A client that stays but stops reading would otherwise keep its runtime for ever.
    System.setProperty("sun.net.httpserver.maxRspTime", "60");
    int port = args.length == 0 ? 8080 : Integer.parseInt(args[0]);
    int runtimes = Runtime.getRuntime().availableProcessors();
    Shop shop = new Shop(port, Main::search, runtimes, QUEUE_LENGTH);
    Runtime.getRuntime().addShutdownHook(new Thread(shop::close));
    System.out.println("Serving " + shop.address() + " (JIT: " + Gyre.hasJit() + ")");
  }

  /** Takes half a second, as a database might, so that the page is seen to arrive in two parts. */
  private static CompletionStage<List<Product>> search(String query) {
    return CompletableFuture.supplyAsync(
        () -> STOCK.stream().filter(product -> product.name().contains(query)).toList(),
        CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS));
  }
}
