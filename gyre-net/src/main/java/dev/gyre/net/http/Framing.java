package dev.gyre.net.http;

import static dev.gyre.net.http.HttpException.Code.INVALID_CONTENT_LENGTH;
import static dev.gyre.net.http.HttpException.Code.INVALID_TRANSFER_ENCODING;
import static dev.gyre.net.http.HttpException.Code.UNEXPECTED_CONTENT_LENGTH;

/**
 * What the headers of one message say of where it ends and what may follow. Headers that disagree
 * are refused, because a proxy that believed the other one could be made to smuggle a request.
 */
final class Framing {
  private enum Header {
    CONTENT_LENGTH,
    TRANSFER_ENCODING,
    CONNECTION,
    UPGRADE,
    OTHER
  }

  static final long NO_LENGTH = -1;

  private final boolean request;
  private final boolean lenient;
  private Header current = Header.OTHER;
  private boolean offersProtocol;
  private boolean asksForUpgrade;

  long length = NO_LENGTH;
  boolean encoded;
  boolean chunked;
  boolean close;
  boolean keepAlive;

  Framing(boolean request, boolean lenient) {
    this.request = request;
    this.lenient = lenient;
  }

  boolean upgrades() {
    return offersProtocol && asksForUpgrade;
  }

  void named(String name) throws HttpException {
    current = classify(name);
    if (current == Header.CONTENT_LENGTH) {
      INVALID_CONTENT_LENGTH.unless(
          lenient || !encoded, "Content-Length can't be present with Transfer-Encoding");
      UNEXPECTED_CONTENT_LENGTH.unless(length == NO_LENGTH, "Duplicate Content-Length");
    } else if (current == Header.TRANSFER_ENCODING) {
      INVALID_TRANSFER_ENCODING.unless(
          lenient || length == NO_LENGTH, "Transfer-Encoding can't be present with Content-Length");
    }
  }

  private static Header classify(String name) {
    if (name.equalsIgnoreCase("content-length")) {
      return Header.CONTENT_LENGTH;
    } else if (name.equalsIgnoreCase("transfer-encoding")) {
      return Header.TRANSFER_ENCODING;
    } else if (name.equalsIgnoreCase("connection") || name.equalsIgnoreCase("proxy-connection")) {
      return Header.CONNECTION;
    }
    return name.equalsIgnoreCase("upgrade") ? Header.UPGRADE : Header.OTHER;
  }

  void valued(String value) throws HttpException {
    switch (current) {
      case CONTENT_LENGTH -> contentLength(value);
      case TRANSFER_ENCODING -> transferEncoding(value);
      case CONNECTION -> connection(value);
      case UPGRADE -> offersProtocol |= !value.isEmpty();
      case OTHER -> {}
    }
  }

  private void contentLength(String value) throws HttpException {
    INVALID_CONTENT_LENGTH.unless(!value.isEmpty(), "Empty Content-Length");
    length = 0;
    for (int i = 0; i < value.length(); i++) {
      INVALID_CONTENT_LENGTH.unless(
          Text.isDigit(value.charAt(i)), "Invalid character in Content-Length");
      int digit = value.charAt(i) - '0';
      INVALID_CONTENT_LENGTH.unless(
          length <= (Long.MAX_VALUE - digit) / 10, "Content-Length overflow");
      length = length * 10 + digit;
    }
  }

  private void transferEncoding(String value) throws HttpException {
    if (value.isEmpty()) {
      return;
    }
    encoded = true;
    for (String coding : value.split(",", -1)) {
      INVALID_TRANSFER_ENCODING.unless(
          lenient || !request || !chunked, "Invalid `Transfer-Encoding` header value");
      chunked = coding.trim().equalsIgnoreCase("chunked");
    }
  }

  private void connection(String value) {
    for (String element : value.split(",", -1)) {
      String option = element.trim();
      close |= option.equalsIgnoreCase("close");
      keepAlive |= option.equalsIgnoreCase("keep-alive");
      asksForUpgrade |= option.equalsIgnoreCase("upgrade");
    }
  }
}
