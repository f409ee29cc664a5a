package dev.gyre.node.fs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a system call failed. The JDK keeps only an exception's type and the C library's words. */
enum Errno {
  EACCES("permission denied"),
  EAGAIN("resource temporarily unavailable"),
  EBADF("bad file descriptor"),
  EBUSY("device or resource busy"),
  EEXIST("file exists"),
  EFBIG("file too large"),
  EINVAL("invalid argument"),
  EIO("input/output error"),
  EISDIR("is a directory"),
  ELOOP("too many levels of symbolic links"),
  EMFILE("too many open files"),
  EMLINK("too many links"),
  ENAMETOOLONG("file name too long"),
  ENOENT("no such file or directory"),
  ENOMEM("cannot allocate memory"),
  ENOSPC("no space left on device"),
  ENOTDIR("not a directory"),
  ENOTEMPTY("directory not empty"),
  ENOTSUP("operation not supported"),
  ENXIO("no such device or address"),
  EPERM("operation not permitted"),
  EPIPE("broken pipe"),
  EROFS("read-only file system"),
  ESPIPE("illegal seek"),
  ETXTBSY("text file busy"),
  EXDEV("invalid cross-device link");

  private final String words;

  Errno(String words) {
    this.words = words;
  }

  /** Returns an exception that {@link #of} maps back to this. */
  IOException failure() {
    return new IOException(words);
  }

  /** Returns null for an exception that no system call explains, which is a fault of Gyre's. */
  static @Nullable Errno of(Throwable failure) {
    if (failure instanceof NoSuchFileException) {
      return ENOENT;
    } else if (failure instanceof FileAlreadyExistsException) {
      return EEXIST;
    } else if (failure instanceof AccessDeniedException || failure instanceof SecurityException) {
      return EACCES;
    } else if (failure instanceof DirectoryNotEmptyException) {
      return ENOTEMPTY;
    } else if (failure instanceof NotDirectoryException) {
      return ENOTDIR;
    } else if (failure instanceof NotLinkException) {
      return EINVAL;
    } else if (failure instanceof AtomicMoveNotSupportedException) {
      return EXDEV;
    } else if (failure instanceof FileSystemException refused) {
      return ofWords(refused.getReason());
    } else if (failure instanceof ClosedChannelException) {
      return EBADF;
    } else if (failure instanceof IOException) {
      return ofWords(failure.getMessage());
    }
    return ofUnchecked(failure);
  }

  private static @Nullable Errno ofUnchecked(Throwable failure) {
    if (failure instanceof DirectoryIteratorException listing) {
      return of(requireNonNull(listing.getCause()));
    } else if (failure instanceof NonReadableChannelException
        || failure instanceof NonWritableChannelException) {
      return EBADF;
    } else if (failure instanceof ReadOnlyFileSystemException) {
      return EROFS;
    } else if (failure instanceof UnsupportedOperationException) {
      return ENOTSUP;
    } else if (failure instanceof OutOfMemoryError) {
      return ENOMEM;
    }
    return failure instanceof IllegalArgumentException ? EINVAL : null;
  }

  private static Errno ofWords(@Nullable String message) {
    String text = String.valueOf(message).toLowerCase(Locale.ROOT);
    for (Errno errno : values()) {
      if (text.contains(errno.words)) {
        return errno;
      }
    }
    return EIO;
  }
}
