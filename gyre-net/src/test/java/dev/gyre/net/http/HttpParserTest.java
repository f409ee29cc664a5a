package dev.gyre.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.net.http.HttpParser.Expecting;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expectations are Node 24's. In the tables, "~" is CRLF, "<" is CR and ">" is LF. */
class HttpParserTest {
  private static final String POST = "POST / HTTP/1.1~";
  private static final String CHUNKED = POST + "Transfer-Encoding: chunked~~";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~GET  /a?b  HTTP/1.1~A: \t b ~c:~~                     | GET /a?b [A, b, c, ] keep.
          GET /~~                                                | GET / [].
          OPTIONS * HTTP/1.0~Connection: Keep-Alive~~            | OPTIONS * [Connection, Keep-Alive] keep.
          GET http://a:1/b HTTP/1.1~Connection: a, close~~       | GET http://a:1/b [Connection, a, close].
          CONNECT a:1 HTTP/1.1~~                                 | CONNECT a:1 [] keep upgrade.
          GET / HTTP/1.1~Connection: upgrade~Upgrade: x~~        | GET / [Connection, upgrade, Upgrade, x] keep upgrade.
          PUT / HTTP/1.1~Content-Length: 2~~hiGET /b HTTP/1.1~~  | PUT / [Content-Length, 2] keep hi[].GET /b [] keep.
          """)
  void readsRequests(String input, String expected) {
    assertThat(parse(Expecting.REQUESTS, input)).isEqualTo(expected);
  }

  @Test
  void readsChunksAndTrailersAndDropsExtensions() {
    assertThat(parse(Expecting.REQUESTS, CHUNKED + "2;a=b;c=\"d\\\"\"~ab~A~0123456789~0~x: y~~"))
        .endsWith("keep ab0123456789[x, y].");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HTTP/1.1 200 OK~~until the end                  | 200 OK [] until the end.
          HTTP/1.1 100 Continue~~HTTP/1.1 204~~           | 100 Continue [] keep.204  [] keep.
          HTTP/1.1 304 Same~Content-Length: 2~~           | 304 Same [Content-Length, 2] keep.
          HTTP/1.1 200 OK~Transfer-Encoding: gzip~~raw    | 200 OK [Transfer-Encoding, gzip] raw.
          HTTP/1.1 20 OK                                  | INVALID_STATUS
          HTTP/1.1 200 OK>>                               | CR_EXPECTED
          SSH-2.0                                         | INVALID_CONSTANT
          """)
  void readsResponses(String input, String expected) {
    assertThat(parse(Expecting.RESPONSES, input)).isEqualTo(expected);
  }

  @Test
  void aResponseToHeadHasNoBody() {
    assertThat(parse(Expecting.BODILESS_RESPONSES, "HTTP/1.1 200 OK~Content-Length: 9~~"))
        .endsWith("keep.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hello | INVALID_METHOD",
        "GETS / | INVALID_METHOD",
        "GET a | INVALID_EOF_STATE",
        "GET 1 | INVALID_URL",
        "GET /é | INVALID_URL",
        "GET / HTTP/1.2~ | INVALID_VERSION",
        "GET / HTTP/1.1> | INVALID_VERSION",
        "GET / HTTP/1.0~~GET | CLOSED_CONNECTION",
        POST + " a: b~ | UNEXPECTED_SPACE",
        POST + "a : b~ | INVALID_HEADER_TOKEN",
        POST + "a: b~ folded~ | INVALID_HEADER_TOKEN",
        POST + "a: b>c: d | CR_EXPECTED",
        POST + "a: b<c: d | LF_EXPECTED",
        POST + "Content-Length: 1~Content-Length: 1~~ | UNEXPECTED_CONTENT_LENGTH",
        POST + "Content-Length: +1~~ | INVALID_CONTENT_LENGTH",
        POST + "Content-Length: 99999999999999999999~~ | INVALID_CONTENT_LENGTH",
        POST + "Content-Length: 1~Transfer-Encoding: chunked~~ | INVALID_TRANSFER_ENCODING",
        POST + "Transfer-Encoding: chunked~Content-Length: 1~~ | INVALID_CONTENT_LENGTH",
        POST + "Transfer-Encoding: chunked, gzip~~ | INVALID_TRANSFER_ENCODING",
        POST + "Transfer-Encoding: xchunked~~ | INVALID_TRANSFER_ENCODING",
        CHUNKED + "1 ~ | INVALID_CHUNK_SIZE",
        CHUNKED + "fffffffffffffffff | INVALID_CHUNK_SIZE",
        CHUNKED + "1;a>b | CR_EXPECTED",
        CHUNKED + "1~ab | STRICT",
        CHUNKED + "0~Content-Length: 1~~ | INVALID_CONTENT_LENGTH"
      })
  void refuses(String input, String code) {
    assertThat(parse(Expecting.REQUESTS, input)).endsWith(code);
  }

  @Test
  void holdsHeadsAndChunkExtensionsToTheirLimits() {
    assertThat(parse(Expecting.REQUESTS, POST + "a: " + "b".repeat(197) + "~~")).endsWith("keep.");
    assertThat(parse(Expecting.REQUESTS, POST + "a: " + "b".repeat(198)))
        .isEqualTo("HEADER_OVERFLOW");
    assertThat(parse(Expecting.REQUESTS, CHUNKED + "1;" + "a".repeat(16385)))
        .endsWith("CHUNK_EXTENSIONS_OVERFLOW");
  }

  @Test
  void theLenientParserTakesBareLineFeedsAndFolding() {
    HttpParser parser = new HttpParser(Expecting.REQUESTS, 200, true);

    assertThat(feed(parser, "GET / HTTP/1.1>a: b> c>>", 100)).isEqualTo("GET / [a, b c] keep.");
  }

  @Test
  void damagedInputIsReadAlikeHoweverItIsSplit() {
    String whole = CHUNKED + "2;a=\"b\"~ab~0~x: y~~PUT http://a/b HTTP/1.1~Content-Length: 1~~c";
    Random random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      StringBuilder damaged = new StringBuilder(whole);
      damaged.setCharAt(random.nextInt(whole.length()), (char) random.nextInt(256));
      parse(Expecting.REQUESTS, damaged.toString());
    }
  }

  /** Checks that one byte at a time gives what all at once does, and returns that. */
  private static String parse(Expecting expecting, String input) {
    String atOnce = feed(new HttpParser(expecting, 200, false), input, Integer.MAX_VALUE / 2);
    assertThat(feed(new HttpParser(expecting, 200, false), input, 1)).as(input).isEqualTo(atOnce);
    return atOnce;
  }

  private static String feed(HttpParser parser, String input, int step) {
    byte[] bytes =
        input.replace("~", "\r\n").replace('<', '\r').replace('>', '\n').getBytes(ISO_8859_1);
    StringBuilder seen = new StringBuilder();
    try {
      for (int at = 0; at < bytes.length; at += step) {
        ByteBuffer piece = ByteBuffer.wrap(bytes, at, Math.min(step, bytes.length - at));
        for (HttpEvent event = parser.next(piece); event != null; event = parser.next(piece)) {
          seen.append(describe(event, piece));
        }
      }
      return seen + (parser.finish() ? "." : "");
    } catch (HttpException refused) {
      return seen.append(refused.code()).toString();
    }
  }

  private static String describe(HttpEvent event, ByteBuffer input) {
    if (event instanceof HttpEvent.Head head) {
      return "%s %s %s%s%s%s"
          .formatted(
              head.method().isEmpty() ? head.status() : head.method(),
              head.text(),
              head.headers(),
              head.keepAlive() ? " keep" : "",
              head.upgrade() ? " upgrade" : "",
              head.hasBody() ? " " : ".");
    } else if (event instanceof HttpEvent.Body body) {
      return ISO_8859_1
          .decode(input.slice(input.position() - body.length(), body.length()))
          .toString();
    }
    return ((HttpEvent.End) event).trailers() + ".";
  }
}
