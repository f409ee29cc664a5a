'use strict';
// What a command loads ahead of the tests. Gyre takes the place of a loader for TypeScript.

const { resolve } = require('node:path');
const { load } = require('../loader/load');
const { cached, compile } = require('./compile');
const project = require('./project');
const { findOwn } = require('./resolve');

const loader = binding('loader');
const { toPath, toUrl } = binding('loader/modules');

const FOR_TYPESCRIPT =
  /^(tsx|ts-node|ts-mocha|@swc-node\/register|@swc\/register|esbuild-register|@esbuild-kit\/[\w-]+|sucrase\/register|jiti|tsconfig-paths)(\/|$)/;

let isInstalled = false;

/** @param {string} file */
const formatOf = (file) =>
  file.endsWith('.mts') || (!file.endsWith('.cts') && loader.formatOf(`${file}.js`) === 'module')
    ? 'module'
    : 'commonjs';

/** Lets all of TypeScript load, by the names that its compiler would accept. */
function loadTypeScript() {
  if (isInstalled) return;
  isInstalled = true;
  require('../loader/hooks').registerHooks({
    /** @type {(specifier: string, context: any, next: AnyFunction) => any} */
    resolve(specifier, context, next) {
      const parent = context.parentURL?.startsWith('file:') && toPath(context.parentURL);
      const file = parent && project.isOwn(parent) && findOwn(specifier, parent);
      return file ? { url: toUrl(file), shortCircuit: true } : next(specifier, context);
    },
    /** @type {(url: string, context: any, next: AnyFunction) => any} */
    load(url, context, next) {
      const file = url.startsWith('file:') ? toPath(url) : '';
      if (!/\.([cm]?ts|[jt]sx)$/.test(file)) return next(url, context);
      const text = project.read(file);
      const format = /\bimport\.meta\b/.test(text) ? 'module' : formatOf(file);
      const source = cached(format, file, text, () => compile(text, file, format));
      return { format, source, shortCircuit: true };
    },
  });
}

/**
 * Loads modules in turn, and returns their exports.
 * @param {string[]} specifiers
 */
async function preload(specifiers) {
  const loaded = [];
  for (const specifier of specifiers) {
    const path = resolve(project.root, specifier);
    const isPath = project.isFile(path) || project.isFile(`${path}.js`);
    if (FOR_TYPESCRIPT.test(specifier)) loadTypeScript();
    else loaded.push(await loadFile(isPath ? path : specifier));
  }
  return loaded;
}

/** @type {(specifier: string) => Promise<any>} */
async function loadFile(specifier) {
  if (specifier[0] !== '/' || !project.isFile(specifier)) return load(specifier, project.root);
  if (!isInstalled) return load(toUrl(specifier), project.root);
  const namespace = await require('../loader/esm').importFrom(toUrl(specifier), specifier, {});
  return Object(namespace)['module.exports'] ?? namespace;
}

/** Returns the modules that Node's flags load first. @param {string[]} flags */
const preloadsIn = (flags) =>
  flags.flatMap((flag) => {
    if (flag === '--experimental-transform-types') return ['tsx'];
    const [, name, specifier] =
      /^--(?:experimental-)?(require|import|loader)=(.*)/.exec(flag) ?? [];
    if (name === 'loader' && !FOR_TYPESCRIPT.test(specifier)) {
      throw new project.Refusal(
        `gyre test cannot use the loader ${specifier}. Load it by --import.`,
      );
    }
    return name ? [specifier] : [];
  });

module.exports = { loadFile, loadTypeScript, preload, preloadsIn };
