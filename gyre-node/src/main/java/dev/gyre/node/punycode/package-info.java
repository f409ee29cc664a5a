@Builtin(modules = {"punycode"})
package dev.gyre.node.punycode;

import dev.gyre.glue.Builtin;
