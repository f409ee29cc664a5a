@Builtin(
    modules = {"stream", "stream/consumers", "stream/promises", "stream/web"},
    globals = {
      @Global(
          file = "web",
          names =
              "ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader "
                  + "ReadableStreamBYOBRequest ReadableByteStreamController "
                  + "ReadableStreamDefaultController TransformStream "
                  + "TransformStreamDefaultController WritableStream "
                  + "WritableStreamDefaultController WritableStreamDefaultWriter "
                  + "ByteLengthQueuingStrategy CountQueuingStrategy TextEncoderStream "
                  + "TextDecoderStream CompressionStream DecompressionStream")
    })
package dev.gyre.node.stream;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
