package dev.gyre.net.http;

import java.util.List;

/** A piece of a message: a {@link Head}, and, if that has a body, its parts and an {@link End}. */
public sealed interface HttpEvent {
  /**
   * A start line and its headers. Each character of a string stands for one byte.
   *
   * @param method empty in a response
   * @param status 0 in a request
   * @param text the target of a request, or the reason phrase of a response
   * @param headers names and values in turn, in the case and order in which they came
   * @param keepAlive whether another message may follow on the connection
   * @param upgrade whether it asks to leave HTTP, or agrees to
   */
  record Head(
      String method,
      int status,
      String text,
      int majorVersion,
      int minorVersion,
      List<String> headers,
      boolean keepAlive,
      boolean upgrade,
      boolean hasBody)
      implements HttpEvent {}

  /** Part of a body: the {@code length} bytes of the input that come just before its position. */
  record Body(int length) implements HttpEvent {}

  /** The end of a body, and its trailers: names and values in turn. */
  record End(List<String> trailers) implements HttpEvent {}
}
