package dev.gyre.explore.disk;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/**
 * A disk that keeps nothing: it starts as a {@link Snapshot} of another, and holds each change in
 * memory. It has as much of java.nio as Node's {@code fs} needs. One thread at a time may use it.
 */
public final class ScratchDisk extends FileSystem {
  private static final Set<String> VIEWS = Set.of("basic", "posix", "unix");

  Tree tree;
  Edits edits;
  SplittableRandom noise;
  long opened;

  private final Snapshot beneath;
  private final LongFunction<Instant> clock;
  private final FileSystemProvider provider = new ScratchProvider(this);

  /**
   * Makes a fresh disk, without reading anything.
   *
   * @param clock gives the time of a change, for a number that names the change in any order
   */
  public ScratchDisk(Snapshot beneath, LongFunction<Instant> clock) {
    this.beneath = beneath;
    this.clock = clock;
    reset();
  }

  /** Forgets every change. */
  public void reset() {
    tree = new Tree(beneath);
    edits = new Edits(tree, clock);
    noise = new SplittableRandom(0);
  }

  /** Returns the snapshot's working directory, on this disk. */
  public Path cwd() {
    return new ScratchPath(this, tree.beneath.cwd);
  }

  /** Returns whether anything was changed, even if it was changed back. */
  public boolean wasChanged() {
    return edits.madeAny;
  }

  Path absolute(Path path) {
    return tree.beneath.cwd.resolve(ScratchPath.nameOf(path));
  }

  Tree.Slot find(Path path, LinkOption... options) throws IOException {
    return tree.find(absolute(path), options.length == 0);
  }

  static UnsupportedOperationException lacks(String feature) {
    return new UnsupportedOperationException("A scratch disk has no " + feature + ".");
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return new ScratchPath(this, tree.beneath.cwd.getFileSystem().getPath(first, more));
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return VIEWS;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  /** It holds nothing but memory. */
  @Override
  public void close() {}

  @Override
  public Iterable<FileStore> getFileStores() {
    throw lacks("list of stores");
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw lacks("path matcher");
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw lacks("user names");
  }

  @Override
  public WatchService newWatchService() {
    throw lacks("watch service");
  }
}
