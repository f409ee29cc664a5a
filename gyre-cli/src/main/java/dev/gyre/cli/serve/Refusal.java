package dev.gyre.cli.serve;

/** A request that gets no result, with the HTTP status and the sentence that say why. */
final class Refusal extends Exception {
  final int status;
  final String reason;

  Refusal(int status, String reason) {
    super(reason);
    this.status = status;
    this.reason = reason;
  }

  /** The request was sound, but its script could not be seen through to the end. */
  static Refusal ofScript(String reason) {
    return new Refusal(422, reason);
  }
}
