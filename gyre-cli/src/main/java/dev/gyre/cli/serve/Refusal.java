package dev.gyre.cli.serve;

/** A request that is not taken up, with the HTTP status and the sentence that say why. */
final class Refusal extends Exception {
  final int status;
  final String reason;

  Refusal(int status, String reason) {
    super(reason);
    this.status = status;
    this.reason = reason;
  }
}
