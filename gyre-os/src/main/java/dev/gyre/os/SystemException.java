package dev.gyre.os;

import java.io.IOException;

/** A system call failed, on the machine or on something that stands in for it. */
public final class SystemException extends IOException {
  private final Errno errno;

  SystemException(Errno errno) {
    super(errno.name());
    this.errno = errno;
  }

  public Errno errno() {
    return errno;
  }

  /** Programs look for files that are not there all the time, and nobody reads this stack. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
