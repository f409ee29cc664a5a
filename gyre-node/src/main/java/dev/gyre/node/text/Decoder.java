package dev.gyre.node.text;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Decodes a stream in pieces. */
abstract sealed class Decoder
    permits Iso2022JpDecoder, MultiByteDecoder, SingleByteDecoder, UnicodeDecoder {
  static final char REPLACEMENT = 0xfffd;

  final boolean fatal;

  /** The start of a character that the last piece did not finish. */
  private byte[] unfinished = {};

  Decoder(boolean fatal) {
    this.fatal = fatal;
  }

  /** Takes an encoding's name in the Encoding Standard. */
  static Decoder of(String encoding, boolean fatal) {
    return switch (encoding) {
      case "utf-8", "utf-16le", "utf-16be" -> new UnicodeDecoder(Charset.forName(encoding), fatal);
      case "iso-2022-jp" -> new Iso2022JpDecoder(fatal);
      case "gbk" -> new MultiByteDecoder("gb18030", fatal);
      case "big5", "euc-jp", "euc-kr", "gb18030", "shift_jis" ->
          new MultiByteDecoder(encoding, fatal);
      default -> new SingleByteDecoder(encoding, fatal);
    };
  }

  /** Returns null if errors are fatal and there is one. That, or a last piece, ends the stream. */
  final @Nullable String decode(ByteBuffer piece, boolean last) {
    ByteBuffer in = piece;
    if (unfinished.length > 0) {
      in = ByteBuffer.allocate(unfinished.length + piece.remaining());
      in.put(unfinished).put(piece).flip();
    }
    String text = read(in, last);
    boolean over = last || text == null;
    unfinished = new byte[over ? 0 : in.remaining()];
    in.get(unfinished);
    if (over) {
      reset();
    }
    return text;
  }

  final byte[] unfinished() {
    return unfinished.clone();
  }

  /** Leaves an unfinished character in the buffer, unless the piece is the last. */
  abstract @Nullable String read(ByteBuffer in, boolean last);

  void reset() {}
}
