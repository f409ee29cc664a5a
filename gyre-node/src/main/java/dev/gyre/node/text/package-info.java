/** Decodes text in the encodings of the web. */
@Builtin(
    modules = {"string_decoder"},
    globals = {@Global(file = "encoding", names = "TextEncoder TextDecoder")})
@NullMarked
package dev.gyre.node.text;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
