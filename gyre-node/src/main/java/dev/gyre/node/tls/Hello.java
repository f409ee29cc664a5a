package dev.gyre.node.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks for in its first message. A server's callbacks may take their time to answer,
 * which the engine's may not, so this is read before there is an engine.
 */
record Hello(@Nullable String servername, List<String> protocols) {
  static final int HEADER = 5;
  static final int ALERT = 21;
  static final int HANDSHAKE = 22;

  private static final int LONGEST = 64 * 1024;
  private static final int VERSION_AND_RANDOM = 34;
  private static final int SERVER_NAME = 0;
  private static final int ALPN = 16;
  private static final Hello PLAIN = new Hello(null, List.of());

  /**
   * Returns null if more must come. What is malformed asks for nothing, and the engine refuses it.
   */
  static @Nullable Hello read(ByteBuffer records) {
    ByteBuffer message = ByteBuffer.allocate(records.remaining());
    while (message.position() < 4 || message.position() < 4 + (message.getInt(0) & 0xffffff)) {
      if (records.position() > LONGEST || (records.hasRemaining() && !isHandshake(records))) {
        return PLAIN;
      } else if (!hasRecord(records)) {
        return null;
      }
      message.put(part(records.position(records.position() + 3), 2));
    }
    try {
      return parse(message.flip().position(4 + VERSION_AND_RANDOM));
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException cut) {
      return PLAIN;
    }
  }

  private static boolean isHandshake(ByteBuffer records) {
    return records.get(records.position()) == HANDSHAKE;
  }

  static boolean hasRecord(ByteBuffer records) {
    return records.remaining() >= HEADER && records.remaining() >= HEADER + lengthOf(records);
  }

  static int lengthOf(ByteBuffer records) {
    return records.getChar(records.position() + 3);
  }

  private static Hello parse(ByteBuffer message) {
    for (int width : new int[] {1, 2, 1}) {
      part(message, width); // The session, the suites and the compression methods.
    }
    String servername = null;
    List<String> protocols = new ArrayList<>();
    for (ByteBuffer extensions = part(message, 2); extensions.hasRemaining(); ) {
      int type = extensions.getChar();
      ByteBuffer body = part(extensions, 2);
      if (type == SERVER_NAME) {
        servername = ISO_8859_1.decode(part(part(body, 2).position(1), 2)).toString();
      } else if (type == ALPN) {
        for (ByteBuffer names = part(body, 2); names.hasRemaining(); ) {
          protocols.add(ISO_8859_1.decode(part(names, 1)).toString());
        }
      }
    }
    return new Hello(servername, protocols);
  }

  /** Takes a run of bytes that begins with its length. */
  private static ByteBuffer part(ByteBuffer from, int lengthWidth) {
    int length = lengthWidth == 1 ? Byte.toUnsignedInt(from.get()) : from.getChar();
    ByteBuffer part = from.slice(from.position(), length);
    from.position(from.position() + length);
    return part;
  }
}
