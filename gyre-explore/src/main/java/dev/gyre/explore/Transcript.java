package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.realm.Site;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run wrote to standard output and error, in order. */
final class Transcript {
  private static final int WRITES_IN_AN_EXCERPT = 100;
  private static final int WRITES_WITH_A_LINE = 10_000;
  private static final int BYTES_IN_AN_EXCERPT = 16 << 10;

  private static final class Write {
    final boolean isError;
    final byte[] bytes;
    final @Nullable Site line;

    Write(boolean isError, byte[] bytes, @Nullable Site line) {
      this.line = line;
      this.isError = isError;
      this.bytes = bytes;
    }
  }

  private List<Write> writes = new ArrayList<>();
  private int beforeReport = Integer.MAX_VALUE;

  /** Tells which of the user's lines is writing, where that is known. */
  Supplier<@Nullable Site> lineUnderWay = () -> null;

  /** Returns the user's lines that wrote anything. */
  List<Site> lines() {
    return writes.stream().map(write -> write.line).filter(Objects::nonNull).distinct().toList();
  }

  /** Returns what would have been written without those lines. */
  Transcript without(List<Site> lines) {
    Transcript rest = new Transcript();
    for (int i = 0; i < writes.size(); i++) {
      Write write = writes.get(i);
      if (i == beforeReport) {
        rest.beginReport();
      }
      if (write.line == null || !lines.contains(write.line)) {
        rest.writes.add(write);
      }
    }
    return rest;
  }

  /** Notes that what follows is the report of an error that nothing caught. */
  void beginReport() {
    beforeReport = Math.min(beforeReport, writes.size());
  }

  /** Returns a stream that adds to it. */
  OutputStream stream(boolean isError) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        writes.add(
            new Write(
                isError,
                Arrays.copyOfRange(bytes, offset, offset + length),
                writes.size() < WRITES_WITH_A_LINE ? lineUnderWay.get() : null));
      }
    };
  }

  /** Keeps only the start, which does not depend on when an endless run was stopped. */
  void cutToExcerpt() {
    List<Write> kept = new ArrayList<>();
    int room = BYTES_IN_AN_EXCERPT;
    for (int i = 0; i < Math.min(writes.size(), WRITES_IN_AN_EXCERPT) && room > 0; i++) {
      Write write = writes.get(i);
      int length = Math.min(room, write.bytes.length);
      kept.add(new Write(write.isError, Arrays.copyOf(write.bytes, length), write.line));
      room -= length;
    }
    writes = kept;
  }

  String text(boolean isError) {
    return text(writes, isError);
  }

  /** Returns standard error up to any such report. */
  String ownStderr() {
    return text(writes.subList(0, Math.min(beforeReport, writes.size())), true);
  }

  /** Returns a hash of the bytes of a stream that its text cannot show, or 0 if it shows all. */
  int hashOfNonText(boolean isError) {
    byte[] bytes = bytes(writes, isError);
    if (Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8))) {
      return 0;
    }
    int hash = 0;
    for (byte each : bytes) {
      hash = each < 0 ? 31 * hash + each : hash;
    }
    return hash;
  }

  private static String text(List<Write> writes, boolean isError) {
    return new String(bytes(writes, isError), UTF_8);
  }

  private static byte[] bytes(List<Write> writes, boolean isError) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Write write : writes) {
      if (write.isError == isError) {
        all.writeBytes(write.bytes);
      }
    }
    return all.toByteArray();
  }

  void copyTo(OutputStream out, OutputStream err) throws IOException {
    for (Write write : writes) {
      (write.isError ? err : out).write(write.bytes);
    }
  }
}
