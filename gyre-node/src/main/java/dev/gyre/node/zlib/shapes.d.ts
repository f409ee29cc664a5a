type ZlibFormat = Parameters<Bindings['zlib']['compressor']>[0];

/** Output of the full size means that there may be more. */
type ZlibResult = [output: ArrayBuffer, bytesRead: number] | Error;
