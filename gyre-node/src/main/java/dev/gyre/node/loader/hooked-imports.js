'use strict';
// How an import finds its module when there are hooks.

const { SourceModule, make, registry } = require('./graph');

const loader = binding('loader');
const engine = binding('loader/modules');

/** @typedef {import('./graph').Importable} Importable */

/** @type {(parentURL: string | undefined, attributes: object) => ResolveContext} */
const resolveContext = (parentURL, attributes) => ({
  conditions: loader.conditions('import'),
  importAttributes: Object.assign(Object.create(null), attributes),
  parentURL,
});

/** @type {(found: Resolved, attributes: object) => LoadContext} */
const loadContext = ({ format, importAttributes }, attributes) => ({
  conditions: loader.conditions('import'),
  format,
  importAttributes: Object.assign(Object.create(null), importAttributes ?? attributes),
});

/**
 * A hook may make a different module of one URL for each type that it is imported as.
 * @type {(found: Resolved, attributes: Record<string, string>) => string}
 */
function keyOf({ url, importAttributes }, attributes) {
  const { type } = importAttributes ?? attributes;
  return type === undefined ? url : `${url} ${type}`;
}

/** @type {(key: string, url: string, loaded: Loaded, isLater?: boolean) => Importable} */
function adopt(key, url, { format, source, responseURL }, isLater = false) {
  const module =
    registry.get(key) ??
    make(responseURL ?? url, format ?? undefined, source ?? undefined, { isLater });
  registry.set(key, module);
  return module;
}

/** @param {HookState} state */
function hookedImports(state) {
  /** @type {Map<string, Promise<Importable>>} */
  const loading = new Map();

  /** @type {(specifier: string, parentURL?: string, attributes?: object) => Resolved} */
  const resolve = (specifier, parentURL, attributes = {}) =>
    state.run('resolve', specifier, resolveContext(parentURL, attributes));

  /** @type {LoaderHooks['find']} */
  function find(specifier, parentURL, attributes) {
    const found = resolve(specifier, parentURL, attributes);
    const key = keyOf(found, attributes);
    const isLater = state.later !== undefined && !state.hasSyncHooks();
    return (
      registry.get(key) ??
      adopt(key, found.url, state.run('load', found.url, loadContext(found, attributes)), isLater)
    );
  }

  /** @type {(...request: Parameters<typeof find>) => Promise<Importable>} */
  async function findLater(specifier, parentURL, attributes) {
    const { later } = state;
    if (!later || state.hasSyncHooks()) return find(specifier, parentURL, attributes);
    const found = await later.resolve(specifier, resolveContext(parentURL, attributes));
    const key = keyOf(found, attributes);
    const load = async () =>
      adopt(key, found.url, await later.load(found.url, loadContext(found, attributes)), true);
    if (!registry.has(key) && !loading.has(key)) {
      loading.set(
        key,
        load().finally(() => loading.delete(key)),
      );
    }
    return registry.get(key) ?? /** @type {Promise<Importable>} */ (loading.get(key));
  }

  /**
   * Finds all that a module imports while the loop goes on, since a hook may need the program.
   * @param {Importable} module
   * @param {Set<Importable>} [seen]
   */
  async function gather(module, seen = new Set()) {
    if (!(module instanceof SourceModule) || module.imports || seen.has(module)) return;
    seen.add(module);
    const requests = engine.requests(module.parsed);
    module.found ??= await Promise.all(
      requests.map(({ specifier, attributes }) => findLater(specifier, module.url, attributes)),
    );
    const run = module.found.filter((_, i) => !requests[i].isSource);
    await Promise.all(run.map((each) => gather(each, seen)));
  }

  return { find, findLater, gather, resolve, isAsync: () => state.later !== undefined };
}

module.exports = { hookedImports };
