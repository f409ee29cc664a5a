package dev.gyre.example;

import java.util.List;
import java.util.concurrent.CompletionStage;

/** What the page may ask of Java. It imports this as {@code java:catalog}. */
interface Catalog {
  record Product(String name, int cents) {}

  /** It is called on a loop's thread, so it must not block. */
  CompletionStage<List<Product>> search(String query);
}
