package dev.gyre.bench.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.embed.JsModule;
import dev.gyre.node.embed.JsPool;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/** Calls a second, for one contender. Each thread waits for an answer before its next call. */
public final class CallRates {
  record Question(int id, String name) {}

  record Answer(int id, String text) {}

  private record Load(String work, String export, String name, String expected, int threads) {}

  private static final String PAGE = "0123456789abcdef".repeat(1 << 16);
  private static final List<Load> LOADS =
      List.of(
          new Load("small call, 16 threads", "greet", "Ada", "Hello, Ada", 16),
          new Load("small call, 1 thread", "greet", "Ada", "Hello, Ada", 1),
          new Load("1 MB each way, 1 thread", "wrap", PAGE, "<p>" + PAGE + "</p>", 1));

  private CallRates() {}

  /** Takes a mode or Node's command, the programs' folder, and the seconds to warm and to time. */
  public static void main(String[] args) throws IOException {
    long began = System.nanoTime();
    Path programs = Path.of(args[1]);
    double warm = Double.parseDouble(args[2]);
    double timed = Double.parseDouble(args[3]);
    if (List.of("in-process", "isolated").contains(args[0])) {
      try (JsPool pool = Callers.builder(args[0], programs).startPool(1, 16, 16)) {
        JsModule work = pool.module("./work.js");
        measure(
            (export, question) -> work.call(export, Answer.class, question).join(),
            began,
            warm,
            timed);
      }
      return;
    }
    // Under this load the JDK's client now and then closes a pooled connection that it is using.
    System.setProperty("jdk.httpclient.enableAllMethodRetry", "true");
    Process node = new ProcessBuilder(args[0], programs.resolve("sidecar.js").toString()).start();
    try {
      String base = "http://127.0.0.1:" + node.inputReader(UTF_8).readLine() + "/";
      HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
      measure((export, question) -> post(client, base + export, question), began, warm, timed);
    } finally {
      node.destroy();
    }
  }

  private static Answer post(HttpClient client, String url, Question question) {
    byte[] body = JsonObject.of("id", question.id(), "name", question.name()).toBuffer().getBytes();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url)).POST(BodyPublishers.ofByteArray(body)).build();
    try {
      JsonObject reply =
          new JsonObject(Buffer.buffer(client.send(request, BodyHandlers.ofByteArray()).body()));
      return new Answer(reply.getInteger("id"), reply.getString("text"));
    } catch (IOException | InterruptedException failed) {
      throw new IllegalStateException(failed);
    }
  }

  private static void measure(
      BiFunction<String, Question, Answer> call, long began, double warm, double timed) {
    if (!call.apply("greet", new Question(0, "Ada")).equals(new Answer(0, "Hello, Ada"))) {
      throw new IllegalStateException("A wrong answer to the first call");
    }
    double starts = 1e9 / (System.nanoTime() - began);
    System.out.println(JsonObject.of("work", "a start and its first call", "rate", starts));
    for (Load load : LOADS) {
      rate(call, load, load.equals(LOADS.get(0)) ? warm : warm / 5);
      System.out.println(JsonObject.of("work", load.work(), "rate", rate(call, load, timed)));
    }
  }

  private static double rate(BiFunction<String, Question, Answer> call, Load load, double seconds) {
    AtomicInteger calls = new AtomicInteger();
    long began = System.nanoTime();
    Callers.run(
        load.threads(),
        () -> {
          do {
            int id = calls.getAndIncrement();
            Answer answer = call.apply(load.export(), new Question(id, load.name()));
            if (!answer.equals(new Answer(id, load.expected()))) {
              throw new IllegalStateException("A wrong answer to call " + id);
            }
          } while (System.nanoTime() - began < seconds * 1e9);
        });
    return calls.get() * 1e9 / (System.nanoTime() - began);
  }
}
