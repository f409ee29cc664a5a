package dev.gyre.cli;

/** Something that the user can put right. Only its message is shown. */
final class UsageException extends RuntimeException {
  static final int EXIT_CODE = 2;

  UsageException(String message) {
    super(message);
  }
}
