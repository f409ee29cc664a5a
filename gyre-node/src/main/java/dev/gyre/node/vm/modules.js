'use strict';
// vm.Module and its two kinds, whose imports the program resolves itself.

const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const validate = require('../errors/validate');
const { realms } = require('./contexts');
const { modules, warnOnce } = require('./imports');
const { describe, limitsOf } = require('./sources');

const engine = binding('loader/modules');
const native = binding('vm');

/**
 * @typedef {object} State
 * @property {EsModule} record
 * @property {Token<'Realm'> | undefined} realm
 * @property {'unlinked' | 'linking' | 'linked' | 'evaluated' | 'errored'} status as far as this file sees
 * @property {unknown} [error]
 * @property {ImportRequest[]} [requests] unless it is synthetic
 * @property {Module[]} [imports] the answer to each request
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
let lastNumber = -1;

/** @type {(code: string, message: string, more?: object) => Error} */
const failure = (code, message, more) => coded(Error, `ERR_VM_MODULE_${code}`, message, more);
/** @param {string} demand */
const badStatus = (demand) => failure('STATUS', `Module status must ${demand}`);

/** @param {any} module */
function stateOf(module) {
  const state = states.get(module);
  if (state) return state;
  throw failure('NOT_MODULE', 'Provided module is not an instance of Module');
}

/** @type {(module: Module, imports: Module[]) => void} */
function supply(module, imports) {
  const state = stateOf(module);
  state.requests?.forEach(({ specifier, isSource }, index) => {
    const { record } = stateOf(imports[index]);
    if (imports[index].context !== module.context) {
      throw failure('DIFFERENT_CONTEXT', 'Linked modules must use the same context');
    } else if (imports[index].status === 'errored') {
      const message = `request for '${specifier}' resolved to an errored module`;
      throw failure('LINK_FAILURE', message, { cause: imports[index].error });
    } else if (isSource) {
      throw new SyntaxError(`Source phase import object is not defined for module '${specifier}'`);
    }
    engine.supply(state.record, index, record);
  });
  state.imports = imports;
}

/** @param {Module} root */
function instantiate(root) {
  const graph = new Set([root]);
  for (const module of graph) {
    const { requests = [], imports } = stateOf(module);
    if (requests.length > 0 && !imports) {
      throw failure(
        'LINK_FAILURE',
        `request for '${requests[0].specifier}' can not be resolved on module '${module.identifier}' that is not linked`,
      );
    }
    for (const each of imports ?? []) graph.add(each);
  }
  engine.link(stateOf(root).record);
  for (const state of [...graph].map(stateOf)) {
    if (state.status.match(/unlinked|linking/)) state.status = 'linked';
  }
}

/** @type {(module: Module, linker: AnyFunction) => Promise<void>} */
async function gather(module, linker) {
  const state = stateOf(module);
  state.status = 'linking';
  try {
    const answers = (state.requests ?? []).map(async ({ specifier, attributes }) => {
      const found = await linker(specifier, module, { attributes, assert: attributes });
      if (stateOf(found).status === 'unlinked') await gather(found, linker);
      return found;
    });
    supply(module, await Promise.all(answers));
  } catch (error) {
    Object.assign(state, { status: 'errored', error });
    throw error;
  }
}

class Module {
  #identifier;
  #context;

  /** @param {any} options */
  constructor(options) {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    warnOnce('VM Modules');
    validate.validateObject(options, 'options');
    const { context, identifier = `vm:module(${++lastNumber})` } = options;
    if (context !== undefined && !realms.has(context)) {
      throw invalidArgType('options.context', 'vm.Context', context);
    }
    validate.validateString(identifier, 'options.identifier');
    this.#identifier = /** @type {string} */ (identifier);
    this.#context = context;
    modules.add(this);
  }

  get identifier() {
    return this.#identifier;
  }

  get context() {
    return this.#context;
  }

  get status() {
    const { record, requests, status } = stateOf(this);
    if (status !== 'linked' || !requests) return status;
    if (native.thrownBy(record).length > 0) return 'errored';
    return engine.isRunning(record) ? 'evaluating' : native.hasRun(record) ? 'evaluated' : status;
  }

  get error() {
    if (this.status !== 'errored') throw badStatus('be errored');
    const state = stateOf(this);
    return 'error' in state ? state.error : native.thrownBy(state.record)[0];
  }

  get namespace() {
    if (this.status.match(/unlinked|linking/)) throw badStatus('not be unlinked or linking');
    return engine.namespace(stateOf(this).record);
  }

  /** @param {AnyFunction} linker */
  async link(linker) {
    validate.validateFunction(linker, 'linker');
    if (!stateOf(this).requests) return;
    if (this.status === 'linked') throw failure('ALREADY_LINKED', 'Module has already been linked');
    if (this.status !== 'unlinked') throw badStatus('be unlinked');
    await gather(this, linker);
    instantiate(this);
  }

  async evaluate(options = {}) {
    const [timeout, breakOnSigint] = limitsOf(options);
    if (!this.status.match(/^(linked|evaluated|errored)$/)) {
      throw badStatus('be one of linked, evaluated, or errored');
    }
    const state = stateOf(this);
    if (state.status === 'errored') throw state.error;
    await native.evaluate(state.record, state.realm, timeout, breakOnSigint);
  }
}

class SourceTextModule extends Module {
  /** @param {string} code @param {any} [options] */
  constructor(code, options = {}) {
    validate.validateString(code, 'sourceText');
    super(options);
    const { initializeImportMeta: fill = () => {}, lineOffset, columnOffset } = options;
    validate.validateFunction(fill, 'options.initializeImportMeta');
    const { importModuleDynamically } = options;
    const place = { filename: this.identifier, lineOffset, columnOffset, importModuleDynamically };
    const { origin } = describe(code, place, '', () => this);
    const realm = realms.get(this.context);
    const record = native.parseModule(realm, code, origin, (meta) => fill(meta, this));
    states.set(this, { record, realm, status: 'unlinked', requests: engine.requests(record) });
  }

  get moduleRequests() {
    return (stateOf(this).requests ?? []).map(({ specifier, attributes, isSource }) => ({
      specifier,
      attributes,
      phase: isSource ? 'source' : 'evaluation',
    }));
  }

  get dependencySpecifiers() {
    return Object.freeze(this.moduleRequests.map(({ specifier }) => specifier));
  }

  /** @param {Module[]} imports */
  linkRequests(imports) {
    validate.validateArray(imports, 'modules');
    if (imports.length !== this.moduleRequests.length) {
      throw coded(
        TypeError,
        'ERR_MODULE_LINK_MISMATCH',
        'Modules to be linked must match the module requests',
      );
    }
    supply(this, imports);
  }

  instantiate() {
    instantiate(this);
  }

  hasTopLevelAwait() {
    return engine.hasTopLevelAwait(stateOf(this).record);
  }
}

class SyntheticModule extends Module {
  #names;

  /** @param {string[]} names @param {AnyFunction} evaluate @param {any} [options] */
  constructor(names, evaluate, options = {}) {
    if (!Array.isArray(names) || names.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', names);
    }
    const twice = names.find((name, at) => names.indexOf(name) !== at);
    if (twice !== undefined) throw invalidArgValue(`exportNames.${twice}`, twice, 'is duplicated');
    validate.validateFunction(evaluate, 'evaluateCallback');
    super(options);
    this.#names = [...names];
    const realm = realms.get(this.context);
    const record = native.facade(realm, this.identifier, names, () => {
      const state = stateOf(this);
      if (state.status !== 'linked') return;
      state.status = 'evaluated';
      try {
        evaluate.call(this);
      } catch (error) {
        Object.assign(state, { status: 'errored', error });
        throw error;
      }
    });
    states.set(this, { record, realm, status: 'linked' });
  }

  /** @type {(name: string, value: unknown) => void} */
  setExport(name, value) {
    validate.validateString(name, 'name');
    if (!this.#names.includes(name))
      throw new ReferenceError(`Export '${name}' is not defined in module`);
    engine.set(stateOf(this).record, name, value);
  }
}

module.exports = { Module, SourceTextModule, SyntheticModule };
