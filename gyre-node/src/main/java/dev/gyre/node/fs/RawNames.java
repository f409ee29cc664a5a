package dev.gyre.node.fs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Host;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;

/**
 * File names that are not UTF-8. They cross to and from JavaScript with each byte above 0x7F as a
 * lone surrogate, U+DC80 to U+DCFF. A file URI is the JDK's only way to a path's bytes.
 */
final class RawNames {
  private static final int ESCAPE = 0xDC00;

  private RawNames() {}

  static Path resolve(Host host, String text) {
    Path path = host.resolve(text.startsWith("/") ? "/" : "");
    for (String name : text.split("/", -1)) {
      if (!name.isEmpty()) {
        path = path.resolve(Path.of(URI.create("file:///" + percentEncode(name))).getFileName());
      }
    }
    return path;
  }

  private static String percentEncode(String name) {
    HexFormat hex = HexFormat.of().withPrefix("%");
    return name.codePoints()
        .mapToObj(
            point ->
                (point & ~0xFF) == ESCAPE
                    ? new byte[] {(byte) point}
                    : Character.toString(point).getBytes(UTF_8))
        .map(hex::formatHex)
        .collect(Collectors.joining());
  }

  /** Returns the last name of an absolute path. */
  static String nameOf(Path path) {
    String name = String.valueOf(path.getFileName());
    if (name.indexOf('\uFFFD') < 0 || !path.getFileSystem().equals(FileSystems.getDefault())) {
      return name;
    }
    String[] names = path.toUri().getRawPath().split("/", 0);
    String bytes = URLDecoder.decode(names[names.length - 1].replace("+", "%2B"), ISO_8859_1);
    StringBuilder escaped = new StringBuilder();
    bytes.chars().forEach(b -> escaped.append((char) (b < 0x80 ? b : ESCAPE | b)));
    return escaped.toString();
  }
}
