package dev.gyre.os;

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
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recovers the error number behind an exception of the JDK's, which keeps only a type and what
 * {@code strerror} said. That text is in the user's language, so the same function is asked what it
 * says for each number.
 */
public final class JdkFailures {
  /** It is made at the first failure whose type does not tell. */
  private static final class Texts {
    static final Map<String, Errno> MEANINGS = new HashMap<>();

    static {
      for (Errno errno : Errno.values()) {
        MEANINGS.put(lower(errno.english), errno);
        if (Linux.IS_HERE) {
          MEANINGS.put(lower(Libc.strerror(errno.number())), errno);
        }
      }
      // The JDK's own words, and those of systems other than Linux.
      MEANINGS.put("connection reset", Errno.ECONNRESET);
      MEANINGS.put("path too long", Errno.EINVAL);
      MEANINGS.put("protocol family", Errno.EAFNOSUPPORT);
      MEANINGS.put("assign requested address", Errno.EADDRNOTAVAIL);
      MEANINGS.put("not connected", Errno.ENOTCONN);
      MEANINGS.put("timed out", Errno.ETIMEDOUT);
    }

    private Texts() {}
  }

  private JdkFailures() {}

  /** Returns null for an exception that no system call explains. */
  public static @Nullable Errno errnoOf(Throwable failure) {
    if (failure instanceof SystemException known) {
      return known.errno();
    } else if (failure instanceof NoSuchFileException) {
      return Errno.ENOENT;
    } else if (failure instanceof FileAlreadyExistsException) {
      return Errno.EEXIST;
    } else if (failure instanceof AccessDeniedException || failure instanceof SecurityException) {
      return Errno.EACCES;
    } else if (failure instanceof DirectoryNotEmptyException) {
      return Errno.ENOTEMPTY;
    } else if (failure instanceof NotDirectoryException) {
      return Errno.ENOTDIR;
    } else if (failure instanceof NotLinkException) {
      return Errno.EINVAL;
    } else if (failure instanceof AtomicMoveNotSupportedException) {
      return Errno.EXDEV;
    } else if (failure instanceof FileSystemException refused) {
      return meaningOf(refused.getReason());
    } else if (failure instanceof ClosedChannelException) {
      return Errno.EBADF;
    } else if (failure instanceof IOException) {
      return meaningOf(failure.getMessage());
    }
    return ofUnchecked(failure);
  }

  private static @Nullable Errno ofUnchecked(Throwable failure) {
    if (failure instanceof DirectoryIteratorException listing) {
      return errnoOf(requireNonNull(listing.getCause()));
    } else if (failure instanceof NonReadableChannelException
        || failure instanceof NonWritableChannelException) {
      return Errno.EBADF;
    } else if (failure instanceof ReadOnlyFileSystemException) {
      return Errno.EROFS;
    } else if (failure instanceof UnsupportedOperationException) {
      return Errno.ENOTSUP;
    } else if (failure instanceof OutOfMemoryError) {
      return Errno.ENOMEM;
    }
    return failure instanceof IllegalArgumentException ? Errno.EINVAL : null;
  }

  /** The JDK may add words of its own, and one text may be the start of another. */
  private static Errno meaningOf(@Nullable String message) {
    String text = lower(message);
    return Texts.MEANINGS.entrySet().stream()
        .filter(known -> text.contains(known.getKey()))
        .max(Comparator.comparingInt(known -> known.getKey().length()))
        .map(Map.Entry::getValue)
        .orElse(Errno.UNKNOWN);
  }

  private static String lower(@Nullable String text) {
    return String.valueOf(text).toLowerCase(Locale.ROOT);
  }
}
