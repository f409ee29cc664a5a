package dev.gyre.explore.disk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gyre.explore.disk.Tree.Slot;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open file of a {@link ScratchDisk}. */
final class ScratchChannel extends FileChannel {
  private final ScratchDisk disk;
  private final Inode inode;
  private final @Nullable Device device;
  private final Path nameWhileOpen;
  private final boolean reads;
  private final boolean writes;
  private final boolean appends;
  private long position;

  ScratchChannel(ScratchDisk disk, Path path, Set<? extends OpenOption> options, int mode)
      throws IOException {
    this.disk = disk;
    appends = options.contains(APPEND);
    writes = appends || options.contains(WRITE);
    reads = !writes || options.contains(READ);
    boolean exclusive = writes && options.contains(CREATE_NEW);
    Slot slot = disk.tree.find(path, !exclusive && !options.contains(LinkOption.NOFOLLOW_LINKS));
    boolean creates = exclusive || (writes && options.contains(CREATE) && slot.found() == null);
    inode = creates ? disk.edits.create(slot, Stat.REGULAR | mode) : existing(slot);
    device = inode.stat.isOther() ? Device.at(slot) : null;
    if (writes && !creates && device == null && options.contains(TRUNCATE_EXISTING)) {
      resize(0);
    }
    nameWhileOpen = path.getFileSystem().getPath(Long.toString(++disk.opened));
    disk.tree.openFiles.entries.put(nameWhileOpen, Optional.of(inode));
  }

  private Inode existing(Slot slot) throws IOException {
    Stat stat = slot.inode().stat;
    if (stat.isDirectory() || stat.isSymbolicLink()) {
      throw (stat.isDirectory() ? Errno.EISDIR : Errno.ELOOP).failure();
    }
    if (reads) {
      disk.tree.checkAccess(slot, AccessMode.READ);
    }
    if (writes) {
      disk.tree.checkAccess(slot, AccessMode.WRITE);
    }
    return slot.inode();
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = read(into, position);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public int read(ByteBuffer into, long at) throws IOException {
    checkOpen();
    if (!reads) {
      throw new NonReadableChannelException();
    }
    return device == null ? inode.read(disk.tree.beneath, into, at) : device.read(into, disk.noise);
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    position = appends ? size() : position;
    int count = write(from, position);
    position += count;
    return count;
  }

  @Override
  public int write(ByteBuffer from, long at) throws IOException {
    checkWritable();
    int count = from.remaining();
    if (device != null) {
      from.position(from.limit());
    } else if (count > 0) {
      inode.write(disk.tree.beneath, from, at);
      disk.edits.noteChange(inode, true);
    }
    return count;
  }

  @Override
  public FileChannel truncate(long size) throws IOException {
    checkWritable();
    if (size < size()) {
      resize(size);
    }
    position = Math.min(position, size);
    return this;
  }

  private void resize(long size) throws IOException {
    inode.resize(disk.tree.beneath, size);
    disk.edits.noteChange(inode, true);
  }

  private void checkWritable() throws IOException {
    checkOpen();
    if (!writes) {
      throw new NonWritableChannelException();
    }
  }

  private void checkOpen() throws IOException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public FileChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() {
    return inode.stat.size();
  }

  @Override
  public void force(boolean metadata) throws IOException {
    checkOpen();
  }

  @Override
  protected void implCloseChannel() {
    disk.tree.openFiles.entries.remove(nameWhileOpen);
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) {
    throw ScratchDisk.lacks("scattering reads");
  }

  @Override
  public long write(ByteBuffer[] from, int offset, int length) {
    throw ScratchDisk.lacks("gathering writes");
  }

  @Override
  public long transferTo(long at, long count, WritableByteChannel target) {
    throw ScratchDisk.lacks("transfers");
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) {
    throw ScratchDisk.lacks("transfers");
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long at, long size) {
    throw ScratchDisk.lacks("memory maps");
  }

  @Override
  public FileLock lock(long at, long size, boolean shared) {
    throw ScratchDisk.lacks("locks");
  }

  @Override
  public FileLock tryLock(long at, long size, boolean shared) {
    throw ScratchDisk.lacks("locks");
  }
}
