'use strict';
// What `vi.mock` and its kin call.

const { basename, dirname, join } = require('node:path');
const { root } = require('./project');
const { placesIn } = require('./report');
const { findOwn } = require('./resolve');

/** @typedef {InstanceType<typeof import('./vitest-modules').Modules>} Modules */

class Mocker {
  /** A factory, options, or nothing, for each module that is mocked. @type {Map<string, any>} */
  #mocks = new Map();
  #modules;
  #automock;

  /**
   * @param {Modules} modules
   * @param {(object: object, into: object | undefined, type: string) => any} automock
   */
  constructor(modules, automock) {
    this.#modules = modules;
    this.#automock = automock;
    modules.mocked = (id, chain) => {
      // A factory may import what it stands in for.
      if (!this.#mocks.has(id) || chain.includes(`mock:${id}`)) return undefined;
      const node = modules.get(`mock:${id}`) ?? { importers: new Set(), evaluated: true };
      modules.set(`mock:${id}`, node);
      return (node.promise ??= this.#make(id, this.#mocks.get(id)));
    };
  }

  /** @type {(path: string, importer: string) => string} */
  #resolve(path, importer) {
    try {
      return this.#modules.resolve(path, importer || placesIn(new Error().stack)[0].file);
    } catch {
      // A factory may stand in for a module that does not exist.
      return path;
    }
  }

  /** @type {(id: string, how: any) => Promise<object>} */
  async #make(id, how) {
    if (typeof how === 'function') {
      const exports = await how();
      if (exports !== null && typeof exports === 'object' && !Array.isArray(exports))
        return exports;
      throw new TypeError(`vi.mock("${id}", factory) is not returning an object.`);
    }
    const [, name] =
      /^(?:node:|.*\/node_modules\/)((?:@[^/]+\/)?[^/]+(?:\/promises$)?)/.exec(id) ?? [];
    const manual = name
      ? join(root, '__mocks__', name)
      : join(dirname(id), '__mocks__', basename(id));
    const file = how?.spy ? undefined : (findOwn(manual, id) ?? findOwn(`${manual}.cjs`, id));
    const exports = await this.#modules.actual(file ?? id, [`mock:${id}`]);
    return file ? exports : this.#automock({ ...exports }, {}, how?.spy ? 'autospy' : 'automock');
  }

  reset() {
    this.#mocks.clear();
  }

  /** @type {(path: string, importer: string, how: unknown) => void} */
  queueMock(path, importer, how) {
    const id = this.#resolve(path, importer);
    this.#mocks.set(id, how);
    this.#modules.delete(`mock:${id}`);
  }

  /** @type {(path: string, importer: string) => void} */
  queueUnmock(path, importer) {
    this.#mocks.delete(this.#resolve(path, importer));
  }

  /** @type {(path: string, importer: string) => Promise<object>} */
  importActual(path, importer) {
    const id = this.#resolve(path, importer);
    return this.#modules.actual(id, [`mock:${id}`]);
  }

  /** @type {(path: string, importer: string) => Promise<object>} */
  importMock(path, importer) {
    const id = this.#resolve(path, importer);
    return this.#modules.mocked(id, []) ?? this.#make(id, undefined);
  }

  /** @type {(object: object, into?: object, type?: string) => object} */
  mockObject(object, into, type = 'automock') {
    return this.#automock(object, into, type);
  }

  getMockContext() {
    return { callstack: null };
  }
}

module.exports = { Mocker };
