'use strict';

const { validateBoolean, validateObject } = require('../errors/validate');
const { newContext, realmOf } = require('./contexts');
const { cachedDataOf, describe, displayingErrors, limitsOf } = require('./sources');

const native = binding('vm');

/** @param {string} code @param {string} name */
function directive(code, name) {
  const start = code.lastIndexOf(` ${name}=`);
  if (start < 0) return undefined;
  return /^\/\/[#@] \w+=(\S+)\s*$/.exec(code.slice(start - 3).split('\n', 1)[0])?.[1];
}

class Script {
  #code;
  #compiled;

  /** @param {unknown} code @param {any} [options] */
  constructor(code, options = {}) {
    const text = (this.#code = `${code}`);
    if (typeof options === 'string') options = { filename: options };
    validateObject(options, 'options');
    const { origin, properties } = describe(text, options, 'evalmachine.<anonymous>', () => this);
    this.#compiled = displayingErrors(() => native.compile(text, origin));
    Object.assign(this, properties);
    this.sourceURL = directive(text, 'sourceURL');
    this.sourceMapURL = directive(text, 'sourceMappingURL');
  }

  /** @param {Token<'Realm'> | undefined} realm @param {any} options */
  #run(realm, options = {}) {
    const [timeout, breakOnSigint] = limitsOf(options);
    const { displayErrors = true } = options;
    validateBoolean(displayErrors, 'options.displayErrors');
    const run = () => native.run(this.#compiled, realm, timeout, breakOnSigint);
    return displayErrors ? displayingErrors(run) : run();
  }

  /** @param {unknown} [options] */
  runInThisContext(options) {
    return this.#run(undefined, options);
  }

  /** @param {unknown} context @param {unknown} [options] */
  runInContext(context, options) {
    return this.#run(realmOf(context), options);
  }

  /** @param {unknown} [object] @param {unknown} [options] */
  runInNewContext(object, options) {
    const context = newContext(object, options);
    return this.runInContext(context, options);
  }

  createCachedData() {
    return cachedDataOf(this.#code);
  }
}

module.exports = { Script };
