package dev.gyre.explore.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What is known of a file at one moment, by the names of the JDK's "unix" attribute view. */
record Stat(Map<String, Object> fields) implements BasicFileAttributes {
  static final int TYPE = 0170000;
  static final int DIRECTORY = 0040000;
  static final int REGULAR = 0100000;
  static final int LINK = 0120000;
  static final String ACCESSED = "lastAccessTime";
  static final String MODIFIED = "lastModifiedTime";
  static final String CHANGED = "ctime";
  static final String BORN = "creationTime";

  private static final String UNIX =
      "unix:dev,mode,nlink,uid,gid,rdev,ino,size,lastAccessTime,lastModifiedTime,ctime,creationTime";

  /** Reads a file of another disk, without following a link. */
  static Stat of(Path path) throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return new Stat(Files.readAttributes(path, UNIX, NOFOLLOW_LINKS));
    }
    BasicFileAttributes file =
        Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    int mode =
        file.isDirectory()
            ? DIRECTORY | 0755
            : file.isSymbolicLink() ? LINK | 0777 : REGULAR | 0644;
    long ino = Integer.toUnsignedLong(Objects.requireNonNullElse(file.fileKey(), path).hashCode());
    return blank(mode, ino, file.lastModifiedTime()).with("size", file.size());
  }

  static Stat blank(int mode, long ino, FileTime time) {
    Map<String, Object> fields = new HashMap<>();
    fields.putAll(Map.of("mode", mode, "ino", ino, "nlink", 1, "size", 0L));
    fields.putAll(Map.of("dev", 0L, "rdev", 0L, "uid", 0, "gid", 0));
    fields.putAll(Map.of(ACCESSED, time, MODIFIED, time, CHANGED, time, BORN, time));
    return new Stat(fields);
  }

  Stat with(String name, Object value) {
    Map<String, Object> changed = new HashMap<>(fields);
    changed.put(name, value);
    return new Stat(changed);
  }

  Object get(String name) {
    return requireNonNull(fields.get(name), name);
  }

  int number(String name) {
    return (Integer) get(name);
  }

  int type() {
    return number("mode") & TYPE;
  }

  @Override
  public FileTime lastModifiedTime() {
    return (FileTime) get(MODIFIED);
  }

  @Override
  public FileTime lastAccessTime() {
    return (FileTime) get(ACCESSED);
  }

  @Override
  public FileTime creationTime() {
    return (FileTime) get(BORN);
  }

  @Override
  public boolean isRegularFile() {
    return type() == REGULAR;
  }

  @Override
  public boolean isDirectory() {
    return type() == DIRECTORY;
  }

  @Override
  public boolean isSymbolicLink() {
    return type() == LINK;
  }

  @Override
  public boolean isOther() {
    return !isRegularFile() && !isDirectory() && !isSymbolicLink();
  }

  @Override
  public long size() {
    return (Long) get("size");
  }

  @Override
  public Object fileKey() {
    return Map.entry(get("dev"), get("ino"));
  }
}
