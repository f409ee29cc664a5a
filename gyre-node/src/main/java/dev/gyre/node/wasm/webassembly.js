'use strict';

const parts = require('./parts');
const { adopt, crossing, errors, halfIfAny, halfOf, halves } = require('./store');
const { publish, settings } = require('./store');

const native = binding('wasm');
const { CompileError, LinkError } = errors;

/** @param {any} source @param {string} caller @returns {ArrayBuffer} */
function bytesOf(source, caller) {
  const isBuffer = /^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(source));
  if (isBuffer || ArrayBuffer.isView(source)) return source;
  throw new TypeError(`WebAssembly.${caller}(): Argument 0 must be a buffer source`);
}

/** @param {any} cause @param {string} caller */
const corrupt = (cause, caller) => new CompileError(`WebAssembly.${caller}(): ${cause.message}`);

/** @param {string} caller */
function checkAllowed(caller) {
  if (settings.mayCompile) return;
  throw corrupt({ message: 'Wasm code generation disallowed by embedder' }, caller);
}

class Module {
  /** @param {unknown} source */
  constructor(source) {
    checkAllowed('Module');
    const bytes = bytesOf(source, 'Module');
    try {
      halves.set(this, ['module', native.compileNow(bytes)]);
    } catch (cause) {
      throw corrupt(cause, 'Module');
    }
  }

  /** @param {unknown} compiled */
  static imports(compiled) {
    const all = native.imports(halfOf('module', compiled));
    return all.map(({ module, name, kind }) => ({ module, name, kind }));
  }

  /** @param {unknown} module */
  static exports(module) {
    return native.exports(halfOf('module', module));
  }

  /** @param {unknown} module @param {unknown} name */
  static customSections(module, name) {
    return native.customSections(halfOf('module', module), `${name}`);
  }
}

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** A plain value may stand for an immutable global. @param {string} type @param {unknown} value */
function constant(type, value) {
  const wanted = { i32: 'number', f32: 'number', f64: 'number', i64: 'bigint' }[type];
  if (wanted !== undefined && typeof value !== wanted) return undefined;
  return halfOf('global', new parts.Global({ value: type }, value));
}

/** @param {Token<'Compiled'>} compiled @param {any} given @param {string} caller */
function findImports(compiled, given, caller) {
  const wanted = native.imports(compiled);
  if (!isObject(given) && (given !== undefined || wanted.length > 0)) {
    throw new TypeError(
      `WebAssembly.${caller}(): Imports argument must be present and must be an object`,
    );
  }
  return wanted.map(({ module, name, kind, type }, i) => {
    const where = `WebAssembly.${caller}(): Import #${i} "${module}"`;
    const owner = given[module];
    if (!isObject(owner)) throw new TypeError(`${where}: module is not an object or function`);
    const value = owner[name];
    if (kind === 'function' && typeof value === 'function') return value;
    const half = halfIfAny(kind, value) ?? (kind === 'global' ? constant(type, value) : undefined);
    if (half !== undefined) return half;
    const need = kind === 'function' ? 'a callable' : `a WebAssembly ${kind}`;
    throw new LinkError(`${where} "${name}": ${kind} import requires ${need}`);
  });
}

/** Returns the exports. @param {unknown} module @param {unknown} imports @param {string} caller */
function link(module, imports, caller) {
  const compiled = halfOf('module', module);
  const values = native.instantiate(crossing, compiled, findImports(compiled, imports, caller));
  const exports = Object.create(null);
  native.exports(compiled).forEach(({ name }, i) => (exports[name] = values[i]));
  return Object.freeze(exports);
}

class Instance {
  /** @param {unknown} module @param {unknown} [imports] */
  constructor(module, imports = undefined) {
    halves.set(this, ['instance', link(module, imports, 'Instance')]);
  }

  get exports() {
    return halfOf('instance', this);
  }
}

/**
 * Compiles on the pool. The promise is settled in the turn that hears of it, as on Node.
 * @param {unknown} source
 * @param {string} caller
 * @param {(module: unknown) => unknown} finish
 */
const compileThen = (source, caller, finish) =>
  new Promise((resolve, reject) => {
    checkAllowed(caller);
    native.compile(
      (cause, compiled) => {
        try {
          if (cause) throw corrupt(cause, caller);
          resolve(finish(adopt('module', compiled)));
        } catch (error) {
          reject(error);
        }
      },
      bytesOf(source, caller),
    );
  });

/** @param {any} source a Response, or the promise of one */
async function bodyOf(source) {
  const response = await source;
  /** @type {(code: string, message: string) => Error} */
  const failure = (code, message) => Object.assign(new TypeError(message), { code });
  if (typeof response?.arrayBuffer !== 'function' || !response.headers) {
    throw failure('ERR_INVALID_ARG_TYPE', 'The "source" argument must be an instance of Response');
  }
  const type = response.headers.get('Content-Type');
  const fault =
    (type !== 'application/wasm' && `has unsupported MIME type '${type}'`) ||
    (!response.ok && `has status code ${response.status}`) ||
    (response.bodyUsed && 'body has already been used');
  if (fault) throw failure('ERR_WEBASSEMBLY_RESPONSE', `WebAssembly response ${fault}`);
  return response.arrayBuffer();
}

const WebAssembly = {
  /** @param {unknown} source */
  compile: (source) => compileThen(source, 'compile', (module) => module),

  /** @param {unknown} source */
  validate(source) {
    const bytes = bytesOf(source, 'validate');
    try {
      native.validate(bytes);
      return true;
    } catch {
      return false;
    }
  },

  /** @param {unknown} source @param {unknown} [imports] */
  instantiate(source, imports = undefined) {
    /** @param {unknown} module */
    const instanceOf = (module) => adopt('instance', link(module, imports, 'instantiate'));
    if (halfIfAny('module', source)) return new Promise((resolve) => resolve(instanceOf(source)));
    return compileThen(source, 'instantiate', (module) => ({
      module,
      instance: instanceOf(module),
    }));
  },

  /** @type {(source: unknown) => Promise<unknown>} */
  compileStreaming: async (source) =>
    compileThen(await bodyOf(source), 'compileStreaming', (module) => module),

  /** @type {(source: unknown, imports?: unknown) => Promise<unknown>} */
  instantiateStreaming: async (source, imports = undefined) =>
    WebAssembly.instantiate(await bodyOf(source), imports),
};

/** What the standard gives all that `import source` can give. */
const moduleSource = {
  get [Symbol.toStringTag]() {
    return halfIfAny('module', this) && 'WebAssembly.Module';
  },
};
Object.setPrototypeOf(Module.prototype, moduleSource);
[Module, Instance].forEach(publish);
for (const [name, value] of Object.entries({ Module, Instance, ...parts, ...errors })) {
  Object.defineProperty(WebAssembly, name, { value, writable: true, configurable: true });
}
Object.defineProperty(WebAssembly, Symbol.toStringTag, {
  value: 'WebAssembly',
  configurable: true,
});

module.exports = { WebAssembly };
