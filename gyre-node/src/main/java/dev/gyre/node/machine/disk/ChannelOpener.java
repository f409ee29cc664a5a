package dev.gyre.node.machine.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;

/** Opens the files of a {@link PathDisk} by the rules of open(2). */
record ChannelOpener(Modes modes) {
  Descriptor open(Location location, OpenFlags flags, int mode) throws IOException {
    if (flags.creates() && location.endsInSlash()) {
      throw Errno.EISDIR.failure();
    }
    Path path = location.entry();
    BasicFileAttributes existing;
    try {
      existing = flags.followsLinks() ? Status.basic(path) : Status.basic(path, NOFOLLOW_LINKS);
    } catch (NoSuchFileException missing) {
      if (!flags.creates()) {
        throw missing;
      }
      return create(path, flags, mode);
    }
    check(existing, flags);
    if (existing.isDirectory()) {
      path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
      return new OpenDirectory(new Identity(path, existing));
    }
    return complete(path, existing, flags, FileChannel.open(path, flags.options()));
  }

  private static void check(BasicFileAttributes existing, OpenFlags flags) throws IOException {
    if (flags.isExclusive()) {
      throw Errno.EEXIST.failure();
    } else if (existing.isDirectory() && (flags.writes() || flags.creates())) {
      throw Errno.EISDIR.failure();
    } else if (!existing.isDirectory() && flags.needsDirectory()) {
      throw Errno.ENOTDIR.failure();
    } else if (existing.isSymbolicLink()) {
      throw Errno.ELOOP.failure();
    }
  }

  private OpenFile create(Path path, OpenFlags flags, int mode) throws IOException {
    Set<OpenOption> options = flags.options();
    // Java creates a file only for a channel that writes.
    options.add(StandardOpenOption.WRITE);
    FileChannel channel = FileChannel.open(path, options, modes.forCreating(path, mode));
    try {
      modes.finishCreating(path, mode);
      return complete(path, Status.basic(path), flags, channel);
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  /** Does the parts of appending that Java will not do with one channel. */
  private OpenFile complete(
      Path path, BasicFileAttributes attributes, OpenFlags flags, FileChannel channel)
      throws IOException {
    try {
      if (flags.appends() && flags.truncates() && attributes.isRegularFile()) {
        channel.truncate(0);
      }
      FileChannel reader = flags.appends() && flags.reads() ? FileChannel.open(path) : channel;
      return new OpenFile(new Identity(path, attributes), flags, channel, reader);
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }
}
