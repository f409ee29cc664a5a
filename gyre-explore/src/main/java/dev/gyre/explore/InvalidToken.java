package dev.gyre.explore;

/** A replay token that cannot be used. The message is for the user. */
public final class InvalidToken extends IllegalArgumentException {
  InvalidToken(String message) {
    super(message);
  }
}
