package dev.gyre.loop.fs;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Promise;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Files for Java callbacks. Each system call is one operation on the loop's worker pool, so a
 * method takes as many turns as its namesake in Node. Only the loop's thread may call.
 */
public final class LoopFiles {
  private final EventLoop loop;

  public LoopFiles(EventLoop loop) {
    this.loop = loop;
  }

  public Promise<OpenFile> open(Path path, OpenOption... options) {
    return loop.submit(
        Operation.Kind.file("open", path.toString()),
        () -> new OpenFile(loop, path, FileChannel.open(path, options)));
  }

  public Promise<BasicFileAttributes> stat(Path path) {
    return loop.submit(
        Operation.Kind.file("stat", path.toString()),
        () -> Files.readAttributes(path, BasicFileAttributes.class));
  }

  /** Reads a whole file in four operations: open, stat, read and close. */
  public Promise<byte[]> readFile(Path path) {
    return open(path, READ)
        .thenCompose(file -> closeAfter(file, file.size().thenCompose(file::readRest)));
  }

  /** Replaces a file's content in three operations: open, write and close. Gives the length. */
  public Promise<Integer> writeFile(Path path, byte[] content) {
    byte[] copy = content.clone();
    return open(path, WRITE, CREATE, TRUNCATE_EXISTING)
        .thenCompose(file -> closeAfter(file, file.writeAll(copy)));
  }

  private static <T> Promise<T> closeAfter(OpenFile file, Promise<T> use) {
    return use.then(value -> true)
        .recover(failure -> false)
        .thenCompose(succeeded -> file.close())
        .thenCompose(closed -> use);
  }
}
