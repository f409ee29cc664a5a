/** Hashes, ciphers, keys, signatures, certificates and random bytes, and Web Crypto over them. */
@Builtin(
    modules = {"crypto"},
    globals = {
      @Global(file = "web", names = "crypto", enumerable = true),
      @Global(file = "web", names = "Crypto CryptoKey SubtleCrypto")
    })
@NullMarked
package dev.gyre.node.crypto;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
