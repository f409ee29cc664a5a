'use strict';
// The three ways into an ES module: as the main script, by import(), and by require().

const { links } = require('../lazy/lazy');
const process = require('../process/process');
const { Module, plugins } = require('./commonjs');
const { SourceModule, define, find, link, registry, sourceOf } = require('./graph');

const engine = binding('loader/modules');
const { flags } = binding('process');

const UNSETTLED_AWAIT = 13;

// Node's import() reads files without leaving the promise queue. It lets this many rounds of jobs
// pass before it runs a module, and after; the second depends on whether the module is new.
const ROUNDS_BEFORE = 5;
const ROUNDS_AFTER = { fresh: 4, known: 1 };

/** How many steps of the program's start are still awaited. */
let unfinished = 0;

/** Lets a main module that can never finish say so, at the end of a run that has nothing to do. */
function reportStall() {
  if (unfinished === 0 || process.exitCode) return;
  process.exitCode = UNSETTLED_AWAIT;
  if (flags.warnings === false) return;
  for (const [url, module] of registry) {
    if (!(module instanceof SourceModule && engine.isAwaiting(module.parsed))) continue;
    const warning = `Warning: Detected unsettled top-level await at ${url}${engine.showAwait(module.parsed)}\n`;
    require('../process/output').write(2, warning);
  }
}

/**
 * Takes a step of the program's start, which must neither fail nor stall.
 * @param {() => Promise<unknown>} step
 */
function finish(step) {
  links.onStall = reportStall;
  unfinished++;
  step().then(
    () => unfinished--,
    (error) => {
      unfinished--;
      require('../process/uncaught').uncaughtRejection(require('./refusals').explained(error));
    },
  );
  if (unfinished === 1) engine.runPromiseJobs();
}

/**
 * @param {string} url
 * @param {string} code
 * @param {unknown} [commonJsError] given if only its syntax says that it is an ES module
 */
function runMain(url, code, commonJsError) {
  const module = define(url, code, commonJsError);
  module.isMain = true;
  const gathered = plugins.hooks?.isAsync() && plugins.hooks.gather(module);
  if (gathered) return finish(() => gathered.then(() => engine.evaluate(link(module))));
  const record = link(module);
  finish(() => engine.evaluate(record));
}

/**
 * Imports the main script, of whatever kind.
 * @param {string} specifier
 */
function runMainAt(specifier) {
  finish(async () => {
    const { hooks } = plugins;
    const module = hooks
      ? await hooks.findLater(specifier, undefined, {})
      : find(specifier, undefined, {});
    module.isMain = true;
    await hooks?.gather(module);
    await engine.evaluate(link(module));
  });
}

/**
 * Serves import().
 * @param {string} specifier
 * @param {string} source the URL or the path of the code that called it
 * @param {Record<string, string>} attributes
 * @param {boolean} [isSource] whether it is import.source()
 */
function importFrom(specifier, source, attributes, isSource = false) {
  const isUrl = source[0] !== '/' && source.includes(':');
  const parentUrl = isUrl ? source : engine.toUrl(source);
  const tracer = links.tracers?.import;
  const start = () => load(specifier, parentUrl, attributes, isSource);
  if (tracer === undefined) return start();
  return tracer.tracePromise(start, { __proto__: null, parentURL: parentUrl, url: specifier });
}

/**
 * @param {string} specifier
 * @param {string} parentUrl
 * @param {Record<string, string>} attributes
 * @param {boolean} isSource
 */
async function load(specifier, parentUrl, attributes, isSource) {
  for (let round = 0; round < ROUNDS_BEFORE; round++) await undefined;
  const hooks = plugins.hooks?.isAsync() ? plugins.hooks : undefined;
  const { size } = registry;
  const module = hooks
    ? await hooks.findLater(specifier, parentUrl, attributes)
    : find(specifier, parentUrl, attributes);
  const roundsAfter = registry.size === size ? ROUNDS_AFTER.known : ROUNDS_AFTER.fresh;
  if (isSource) return sourceOf(module, specifier);
  if (hooks) await hooks.gather(module);
  const record = link(module);
  try {
    await engine.evaluate(record);
  } catch (error) {
    throw require('./refusals').explained(error);
  }
  for (let round = 0; round < roundsAfter; round++) await undefined;
  return engine.namespace(record);
}

/**
 * Runs a graph for require(), which cannot wait.
 * @param {SourceModule} module
 * @param {string} file
 * @param {string | null} [parent] the file that requires it
 */
function evaluateNow(module, file, parent) {
  const refusals = () => require('./refusals');
  module.requiredBy ??= parent;
  const record = link(module, () => {
    const graph = module.reach();
    const awaiting = graph.find(({ parsed }) => engine.hasTopLevelAwait(parsed));
    if (awaiting) throw refusals().requireOfAsync(file, parent, awaiting.url);
    if (engine.isRunning(module.parsed)) throw refusals().requireInCycle(file, module.requiredBy);
    for (const { url, dependencies } of graph) {
      for (const [specifier, other] of dependencies) {
        const isSource = other instanceof SourceModule;
        if (isSource ? engine.isRunning(other.parsed) : other.isLoading?.()) {
          throw refusals().importInCycle(isSource ? 'Module' : 'CommonJS Module', specifier, url);
        }
      }
    }
  });
  try {
    engine.evaluateNow(record);
  } catch (error) {
    throw refusals().explained(error);
  }
  return engine.namespace(record);
}

/**
 * Transpiled code takes `default` from what it requires only if that has `__esModule`.
 * @param {SourceModule} module
 */
function markedNamespace({ url, parsed }) {
  const from = JSON.stringify(url);
  const code = `export * from ${from}; export { default } from ${from}; export const __esModule = true;`;
  const marked = new SourceModule(url, code).parsed;
  engine.supply(marked, 0, parsed);
  engine.link(marked);
  engine.evaluateNow(marked);
  return engine.namespace(marked);
}

/**
 * Takes over a file that the CommonJS loader has found to be an ES module.
 * @param {import('./commonjs').Module} target
 * @param {string} file
 * @param {string} text
 * @param {unknown} why its format, or else the error that it is as CommonJS
 */
function loadInto(target, file, text, why) {
  const commonJsError = typeof why === 'string' ? undefined : why;
  const isMain = Object.is(target, process.mainModule);
  if (!isMain && flags['require-module'] === false) {
    throw (
      commonJsError ?? require('./refusals').requireOfModule(file, text, target.parent?.filename)
    );
  }
  const hasTypes = why === 'module-typescript';
  const code = hasTypes ? require('../typescript/typescript').stripModule(text, file) : text;
  if (isMain) {
    delete process.mainModule;
    delete Module._cache[file];
    return runMain(engine.toUrl(file), code, commonJsError);
  }
  if (flags['trace-require-module'])
    require('./failures').traceRequire(file, target.parent?.filename);
  const module = define(file[0] === '/' ? engine.toUrl(file) : file, code, commonJsError);
  // It has no partial exports for a cycle to find.
  const isCached = Module._cache[file] === target && delete Module._cache[file];
  const namespace = evaluateNow(module, file, target.parent?.filename);
  if (isCached) Module._cache[file] = target;
  if ('module.exports' in namespace) target.exports = namespace['module.exports'];
  else if ('default' in namespace && !('__esModule' in namespace)) {
    target.exports = markedNamespace(module);
  } else target.exports = namespace;
}

module.exports = { finish, importFrom, loadInto, runMain, runMainAt };
