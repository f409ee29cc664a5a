'use strict';
// WebAssembly as an ES module. A module in JavaScript stands for it, with its imports and exports.

/** @type {any} The types of Node leave it to the DOM's. */
const WebAssembly = Reflect.get(globalThis, 'WebAssembly');

/** By namespace, for a module that imports another's global rather than its value. */
const instances = new WeakMap();

const RESERVED = /^wasm(-js)?:/;

/**
 * @param {ModuleSource} bytes
 * @param {string} url
 */
function compile(bytes, url) {
  try {
    return new WebAssembly.Module(bytes, { builtins: ['js-string'] });
  } catch (error) {
    if (error instanceof Error) error.message = `${url}: ${error.message}`;
    throw error;
  }
}

/** @param {any} value */
function unwrapped(value) {
  try {
    return value instanceof WebAssembly.Global ? value.value : value;
  } catch {
    // A vector has no value in JavaScript.
    return undefined;
  }
}

/**
 * Returns the code of the module that stands for a compiled one, and what that code calls.
 * @param {object} compiled
 * @param {string} url
 */
function outline(compiled, url) {
  /** @type {{ module: string, name: string }[]} */
  const imports = WebAssembly.Module.imports(compiled);
  /** @type {{ name: string }[]} */
  const exported = WebAssembly.Module.exports(compiled);
  const names = exported.map(({ name }) => name);
  /** @type {(isReserved: boolean, what: string, name: string) => void} */
  const refuseIf = (isReserved, what, name) => {
    if (isReserved) throw new WebAssembly.LinkError(`Invalid Wasm ${what} "${name}" in ${url}`);
  };
  for (const { module, name } of imports) {
    refuseIf(module.startsWith('wasm-js:'), 'import', module);
    refuseIf(RESERVED.test(name), 'import name', name);
  }
  for (const name of names) refuseIf(RESERVED.test(name), 'export name', name);
  const specifiers = [...new Set(imports.map(({ module }) => module))];
  const quote = JSON.stringify;
  const code = [
    ...specifiers.map((specifier, i) => `import * as m${i} from ${quote(specifier)};`),
    `const [${names.map((_, i) => `e${i}`)}] = import.meta.start(${specifiers.map((_, i) => `m${i}`)});`,
    `export { ${names.map((name, i) => `e${i} as ${quote(name)}`)} };`,
  ].join('\n');
  /** @type {(own: object, namespaces: object[]) => unknown[]} */
  const start = (own, namespaces) => {
    require('../process/warnings').warnExperimental('Importing WebAssembly module instances');
    const given = specifiers.map((name, i) => [
      name,
      instances.get(namespaces[i]) ?? namespaces[i],
    ]);
    const { exports } = new WebAssembly.Instance(compiled, Object.fromEntries(given));
    instances.set(own, exports);
    return names.map((name) => unwrapped(exports[name]));
  };
  return { code, start };
}

module.exports = { compile, outline };
