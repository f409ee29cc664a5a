package dev.gyre.example;

import dev.gyre.example.Catalog.Product;
import dev.gyre.spring.GyreCustomizer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** A shop whose pages React renders. */
@SpringBootApplication
public class Shop {
  private static final List<Product> STOCK =
      List.of(new Product("Green tea", 450), new Product("Teapot", 2400), new Product("Mug", 900));

  public static void main(String[] args) {
    SpringApplication.run(Shop.class, args);
  }

  /** Takes half a second, as a database might, so that the page is seen to arrive in two parts. */
  @Bean
  Catalog catalog() {
    return query ->
        CompletableFuture.supplyAsync(
            () -> STOCK.stream().filter(product -> product.name().contains(query)).toList(),
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS));
  }

  @Bean
  GyreCustomizer catalogModule(Catalog catalog) {
    return builder -> builder.javaModule("catalog", Catalog.class, catalog);
  }
}
