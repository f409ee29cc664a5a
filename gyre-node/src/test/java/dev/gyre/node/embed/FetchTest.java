package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FetchTest {
  private static final String SERVE =
      """
      const server = require('node:http').createServer((req, res) =>
        res.writeHead(req.url === '/' ? 200 : 302, { location: req.url.slice(1) }).end('served'));
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
      return server.address().port;
      """;
  private static final String FETCH =
      "return fetch(args[0]).then((response) => response.text(), (error) => error.cause.code)";

  @Test
  void fetchReachesOnlyWhatIsGrantedEvenByRedirect() {
    try (JsRuntime servers = Scripts.builder().allowListen("127.0.0.1", 0).start()) {
      int port = ((Number) evaluate(servers, SERVE).join()).intValue();
      String open = "http://127.0.0.1:" + port + "/";
      String shut = "http://127.0.0.1:" + evaluate(servers, SERVE).join() + "/";
      try (JsRuntime js = Scripts.builder().allowConnect("127.0.0.1", port).start()) {
        assertThat(evaluate(js, FETCH, open).join()).isEqualTo("served");
        assertThat(evaluate(js, FETCH, shut).join()).isEqualTo("ERR_ACCESS_DENIED");
        assertThat(evaluate(js, FETCH, open + shut).join()).isEqualTo("ERR_ACCESS_DENIED");
      }
    }
  }
}
