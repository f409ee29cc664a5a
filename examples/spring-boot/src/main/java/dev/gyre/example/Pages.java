package dev.gyre.example;

import dev.gyre.node.embed.JsPool;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Mono;

/** Answers {@code GET /search/QUERY} with the page that React renders for the query. */
@RestController
class Pages {
  /** The exports of page.mjs. */
  interface Page {
    Flow.Publisher<byte[]> render(String query);
  }

  private final Page page;

  Pages(JsPool pool) {
    page = pool.module("./page.mjs").bind(Page.class);
  }

  /** A slow client slows the rendering, and one that leaves cancels it and frees the runtime. */
  @GetMapping("/search/{query}")
  Mono<Void> search(@PathVariable String query, ServerHttpResponse response) {
    response.getHeaders().setContentType(MediaType.parseMediaType("text/html;charset=utf-8"));
    return response.writeAndFlushWith(
        JdkFlowAdapter.flowPublisherToFlux(page.render(query))
            .map(chunk -> Mono.just(response.bufferFactory().wrap(chunk))));
  }

  @ExceptionHandler(RejectedExecutionException.class)
  ResponseEntity<Void> queueIsFull() {
    return ResponseEntity.status(HttpStatus.SERVICE_UNAVAILABLE).header("Retry-After", "1").build();
  }
}
