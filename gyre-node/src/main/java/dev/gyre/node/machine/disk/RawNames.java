package dev.gyre.node.machine.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.os.Names;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between Java's paths and names that need not be UTF-8, in the form that {@link Names}
 * describes. A file URI is the JDK's only way to a path's bytes.
 */
final class RawNames {
  private RawNames() {}

  static Path resolve(Path base, String text) {
    try {
      return base.resolve(text);
    } catch (InvalidPathException notText) {
      Path path = base.resolve(text.startsWith("/") ? "/" : "");
      for (String name : text.split("/", -1)) {
        if (!name.isEmpty()) {
          String encoded = HexFormat.of().withPrefix("%").formatHex(Names.encode(name));
          path = path.resolve(Path.of(URI.create("file:///" + encoded)).getFileName());
        }
      }
      return path;
    }
  }

  /** Returns the text of an absolute path. */
  static String textOf(Path path) {
    String text = path.toString();
    if (isAscii(text) || !path.toUri().getScheme().equals("file")) {
      return text;
    }
    String encoded = path.toUri().getRawPath().replace("+", "%2B").replaceFirst("/$", "");
    byte[] bytes = URLDecoder.decode(encoded, ISO_8859_1).getBytes(ISO_8859_1);
    return Names.decode(bytes, 0, bytes.length);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }

  /** Returns the last name of an absolute path. */
  static String nameOf(Path path) {
    String text = textOf(path);
    return text.substring(text.lastIndexOf('/') + 1);
  }
}
