package dev.gyre.node.machine.disk;

import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Copies a file's contents and mode, into a target that may exist. */
public record Copier(Opener opener) {
  private static final int EXCLUSIVE = 1;
  private static final int MUST_CLONE = 4;
  private static final int CHUNK = 1 << 18;

  public void copy(Location from, Location to, int flags) throws IOException {
    Descriptor source = opener.open(from, OpenFlags.forReading(), 0);
    try {
      FileStatus status = source.status();
      boolean exclusive = (flags & EXCLUSIVE) != 0;
      if (status.type() == FileStatus.DIRECTORY) {
        throw Errno.EISDIR.failure();
      } else if ((flags & MUST_CLONE) != 0 && !(source instanceof SystemFile)) {
        throw Errno.ENOTSUP.failure();
      } else if (exclusive || !isAt(to, status)) {
        Descriptor target = opener.open(to, OpenFlags.forReplacing(exclusive), status.mode());
        fill(source, target, to, (flags & MUST_CLONE) != 0);
      }
    } finally {
      source.close();
    }
  }

  private boolean isAt(Location to, FileStatus file) {
    try {
      return file.type() == FileStatus.REGULAR && opener.stat(to, true).isSameFileAs(file);
    } catch (IOException absent) {
      return false;
    }
  }

  /** A file that could not be filled is removed, so that nobody takes part of it for the whole. */
  private void fill(Descriptor source, Descriptor target, Location to, boolean clones)
      throws IOException {
    boolean isRegular = target.status().type() == FileStatus.REGULAR;
    try {
      if (isRegular) {
        target.chmod(source.status().mode());
      }
      if (clones && source instanceof SystemFile from && target instanceof SystemFile into) {
        DescriptorCalls.cloneInto(into.number(), from.number());
      } else {
        pour(source, target);
      }
      opener.changes().modified(to.absolute());
    } catch (IOException failure) {
      if (isRegular) {
        opener.disk().unlink(to);
      }
      throw failure;
    } finally {
      target.close();
    }
  }

  private static void pour(Descriptor source, Descriptor target) throws IOException {
    byte[] chunk = new byte[(int) Math.min(CHUNK, source.size() + 4096)];
    for (int count; (count = (int) source.read(List.of(ByteBuffer.wrap(chunk)), -1)) > 0; ) {
      for (int sent = 0; sent < count; ) {
        sent += (int) target.write(List.of(ByteBuffer.wrap(chunk, sent, count - sent)), -1);
      }
    }
  }
}
