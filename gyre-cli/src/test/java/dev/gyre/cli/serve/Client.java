package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;

/** Speaks HTTP by hand, because the JDK's clients will not send a Host of the test's choosing. */
public record Client(int port, String token) {
  public record Reply(int status, String head, String body) {}

  public static Client of(String address) {
    URI uri = URI.create(address);
    return new Client(uri.getPort(), uri.getFragment().substring("token=".length()));
  }

  String host() {
    return "Host: 127.0.0.1:" + port;
  }

  String authorization() {
    return "Authorization: Bearer " + token;
  }

  public Reply post(String path, String body) {
    return send("POST " + path, body, host(), authorization());
  }

  /** An answer to HTTP/1.0 is not cut into chunks. */
  Reply send(String request, String body, String... headers) {
    String text =
        "%s HTTP/1.0\r\n%s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(
                request, String.join("\r\n", List.of(headers)), body.getBytes(UTF_8).length, body);
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(text.getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
