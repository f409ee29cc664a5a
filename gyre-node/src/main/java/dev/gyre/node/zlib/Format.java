package dev.gyre.node.zlib;

/** What surrounds the deflated bytes. */
enum Format {
  RAW,
  ZLIB,
  GZIP,
  /** Zlib or gzip, as the first byte says. Only for inflating. */
  EITHER
}
