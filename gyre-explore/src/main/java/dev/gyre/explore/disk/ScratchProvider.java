package dev.gyre.explore.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.gyre.explore.disk.Tree.Slot;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NotLinkException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the calls of java.nio into those of one {@link ScratchDisk}. */
final class ScratchProvider extends FileSystemProvider {
  private final ScratchDisk disk;

  ScratchProvider(ScratchDisk disk) {
    this.disk = disk;
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return new ScratchChannel(disk, disk.absolute(path), options, modeOf(attributes, 0644));
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  private static int modeOf(FileAttribute<?>[] attributes, int usual) {
    if (attributes.length == 0 || !(attributes[0].value() instanceof Set<?> permissions)) {
      return usual;
    }
    int mode = 0;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      mode = mode << 1 | (permissions.contains(permission) ? 1 : 0);
    }
    return mode;
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path directory, DirectoryStream.Filter<? super Path> filter) throws IOException {
    Slot slot = disk.find(directory);
    List<Path> entries = new ArrayList<>();
    for (Path name : disk.tree.namesIn(slot)) {
      if (filter.accept(directory.resolve(name))) {
        entries.add(directory.resolve(name));
      }
    }
    disk.tree.checkAccess(slot, AccessMode.READ);
    return new Entries(entries);
  }

  private record Entries(List<Path> paths) implements DirectoryStream<Path> {
    @Override
    public Iterator<Path> iterator() {
      return paths.iterator();
    }

    @Override
    public void close() {}
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    disk.edits.create(entry(path), Stat.DIRECTORY | modeOf(attributes, 0755));
  }

  @Override
  public void createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes)
      throws IOException {
    disk.edits.symlink(entry(link), ScratchPath.nameOf(target));
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    disk.edits.link(entry(link), entry(existing));
  }

  @Override
  public void delete(Path path) throws IOException {
    if (path.endsWith(".")) {
      throw Errno.EINVAL.failure();
    }
    disk.edits.delete(entry(path));
  }

  /** As rename(2), it replaces whatever is at the target. */
  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    disk.edits.rename(entry(from), entry(to));
  }

  private Slot entry(Path path) throws IOException {
    return disk.find(path, NOFOLLOW_LINKS);
  }

  @Override
  public Path readSymbolicLink(Path link) throws IOException {
    Inode inode = entry(link).inode();
    if (!inode.stat.isSymbolicLink()) {
      throw new NotLinkException(link.toString());
    }
    return new ScratchPath(disk, inode.target());
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    return disk.find(one).inode().equals(disk.find(other).inode());
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    Slot slot = disk.find(path);
    slot.inode();
    for (AccessMode mode : modes) {
      disk.tree.checkAccess(slot, mode);
    }
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    Slot slot = disk.find(path);
    while (slot.inode().origin == null && slot.parent() != null) {
      slot = requireNonNull(slot.parent());
    }
    Path origin = slot.inode().origin;
    return Snapshot.storeOf(origin == null ? disk.tree.beneath.cwd : origin);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw ScratchDisk.lacks(type.getSimpleName());
    }
    return type.cast(disk.find(path, options).inode().stat);
  }

  /** Gives all that it has, whichever were asked for. */
  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return Collections.unmodifiableMap(disk.find(path, options).inode().stat.fields());
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options)
      throws IOException {
    if (!Set.of("unix:mode", "unix:uid", "unix:gid").contains(name)) {
      throw ScratchDisk.lacks(name);
    }
    disk.edits.setAccess(
        disk.find(path, options), name.substring("unix:".length()), (Integer) value);
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return type == BasicFileAttributeView.class ? type.cast(new Times(path, options)) : null;
  }

  private final class Times implements BasicFileAttributeView {
    private final Path path;
    private final LinkOption[] options;

    Times(Path path, LinkOption[] options) {
      this.path = path;
      this.options = options;
    }

    @Override
    public String name() {
      return "basic";
    }

    @Override
    public BasicFileAttributes readAttributes() throws IOException {
      return disk.find(path, options).inode().stat;
    }

    @Override
    public void setTimes(
        @Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime born)
        throws IOException {
      Slot slot = disk.find(path, options);
      disk.edits.setTime(slot, Stat.MODIFIED, modified);
      disk.edits.setTime(slot, Stat.ACCESSED, accessed);
    }
  }

  @Override
  public boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public String getScheme() {
    return "scratch";
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) {
    throw ScratchDisk.lacks("copy call");
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> env) {
    throw ScratchDisk.lacks("URI");
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw ScratchDisk.lacks("URI");
  }

  @Override
  public Path getPath(URI uri) {
    throw ScratchDisk.lacks("URI");
  }
}
