package dev.gyre.node.engine.inspector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A debugger's connection: one HTTP request, which may open a WebSocket as RFC 6455 has it. */
final class Client {
  private static final String ACCEPT_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  private static final int LONGEST_HEAD = 16 << 10;
  private static final int LONGEST_MESSAGE = 64 << 20;
  private static final int HEAD_MILLIS = 10_000;
  private static final int LAST = 0x80;
  private static final int TEXT = 1;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;
  private static final int LENGTH_IN_2 = 126;
  private static final int LENGTH_IN_8 = 127;

  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;
  private final StringBuilder head = new StringBuilder();

  /** Reads the request. */
  Client(Socket socket) throws IOException {
    this.socket = socket;
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(HEAD_MILLIS);
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      if (head.append((char) in.readUnsignedByte()).length() > LONGEST_HEAD) {
        throw new ProtocolException("The request is too long.");
      }
    }
    socket.setSoTimeout(0);
  }

  String path() {
    return find("\\AGET ([^ ?]*)");
  }

  /** Returns an empty text for a header that is absent. */
  String header(String name) {
    return find("(?im)^" + name + ":(.*)$").strip();
  }

  private String find(String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(head);
    return matcher.find() ? matcher.group(1) : "";
  }

  void answer(String status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    out.writeBytes("HTTP/1.1 " + status + "\r\nContent-Type: application/json\r\n");
    out.writeBytes("Connection: close\r\nContent-Length: " + body.length + "\r\n\r\n");
    out.write(body);
    out.flush();
  }

  synchronized void upgrade() throws IOException {
    byte[] key = (header("Sec-WebSocket-Key") + ACCEPT_SALT).getBytes(ISO_8859_1);
    try {
      String proof =
          Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(key));
      out.writeBytes("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n");
      out.writeBytes("Upgrade: websocket\r\nSec-WebSocket-Accept: " + proof + "\r\n\r\n");
      out.flush();
    } catch (NoSuchAlgorithmException absent) {
      throw new IOException(absent);
    }
  }

  /** Returns the next message, or null once the debugger has said goodbye. */
  @Nullable String receive() throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    while (true) {
      int first = in.readUnsignedByte();
      byte[] payload = readPayload(LONGEST_MESSAGE - message.size());
      switch (first & 0xF) {
        case CLOSE -> {
          send(CLOSE, payload);
          return null;
        }
        case PING -> send(PONG, payload);
        case PONG -> {}
        default -> {
          message.write(payload);
          if ((first & LAST) != 0) {
            return message.toString(UTF_8);
          }
        }
      }
    }
  }

  private byte[] readPayload(int most) throws IOException {
    int second = in.readUnsignedByte();
    long length =
        switch (second & 0x7F) {
          case LENGTH_IN_2 -> in.readUnsignedShort();
          case LENGTH_IN_8 -> in.readLong();
          default -> second & 0x7F;
        };
    if (second < 0x80 || length < 0 || length > most) {
      throw new ProtocolException("A frame has no mask, or is too long.");
    }
    byte[] mask = new byte[4];
    byte[] payload = new byte[(int) length];
    in.readFully(mask);
    in.readFully(payload);
    for (int i = 0; i < payload.length; i++) {
      payload[i] ^= mask[i % mask.length];
    }
    return payload;
  }

  void send(String message) throws IOException {
    send(TEXT, message.getBytes(UTF_8));
  }

  private synchronized void send(int type, byte[] payload) throws IOException {
    out.write(LAST | type);
    if (payload.length < LENGTH_IN_2) {
      out.write(payload.length);
    } else if (payload.length <= 0xFFFF) {
      out.write(LENGTH_IN_2);
      out.writeShort(payload.length);
    } else {
      out.write(LENGTH_IN_8);
      out.writeLong(payload.length);
    }
    out.write(payload);
    out.flush();
  }

  void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // It is gone either way.
    }
  }
}
