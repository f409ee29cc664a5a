package dev.gyre.explore.disk;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/**
 * A path of a {@link ScratchDisk}.
 *
 * @param name a path of the disk beneath, which serves only for its syntax
 */
record ScratchPath(ScratchDisk disk, Path name) implements Path {
  static Path nameOf(Path path) {
    return path instanceof ScratchPath scratch ? scratch.name : path;
  }

  private Path wrap(Path other) {
    return new ScratchPath(disk, other);
  }

  private @Nullable Path wrapIfAny(@Nullable Path other) {
    return other == null ? null : wrap(other);
  }

  @Override
  public FileSystem getFileSystem() {
    return disk;
  }

  @Override
  public boolean isAbsolute() {
    return name.isAbsolute();
  }

  @Override
  public @Nullable Path getRoot() {
    return wrapIfAny(name.getRoot());
  }

  @Override
  public @Nullable Path getFileName() {
    return wrapIfAny(name.getFileName());
  }

  @Override
  public @Nullable Path getParent() {
    return wrapIfAny(name.getParent());
  }

  @Override
  public int getNameCount() {
    return name.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return wrap(name.getName(index));
  }

  @Override
  public Path subpath(int from, int to) {
    return wrap(name.subpath(from, to));
  }

  @Override
  public boolean startsWith(Path other) {
    return name.startsWith(nameOf(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return name.endsWith(nameOf(other));
  }

  @Override
  public Path normalize() {
    return wrap(name.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return wrap(name.resolve(nameOf(other)));
  }

  @Override
  public Path relativize(Path other) {
    return wrap(name.relativize(nameOf(other)));
  }

  @Override
  public URI toUri() {
    return name.toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return disk.cwd().resolve(this);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    Tree.Slot slot = disk.find(this, options);
    slot.inode();
    return wrap(slot.path());
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw ScratchDisk.lacks("watch service");
  }

  @Override
  public int compareTo(Path other) {
    return name.compareTo(nameOf(other));
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
