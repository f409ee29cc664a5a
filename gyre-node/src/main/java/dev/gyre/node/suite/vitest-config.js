'use strict';
// Reads Vitest's configuration without Vite.

const { dirname, relative, resolve } = require('node:path');
const { minimatch } = require('minimatch');
const project = require('./project');
const { valuesOf } = require('./scripts');
const { Modules } = require('./vitest-modules');

const FILES = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `${tool}.config.${ending}`),
);
const DEFAULTS = {
  include: ['**/*.{test,spec}.?(c|m)[jt]s?(x)'],
  exclude: ['**/node_modules/**', '**/.git/**'],
};
const EXCLUDED_BEFORE_4 = ['**/dist/**', '**/cypress/**', '**/.{idea,cache,output,temp}/**'];
const KEPT =
  'globals environment environmentOptions env testTimeout hookTimeout retry maxConcurrency sequence clearMocks mockReset restoreMocks unstubEnvs unstubGlobals fakeTimers expect snapshotFormat chaiConfig provide tags';

/** Gyre follows the paths of tsconfig.json and compiles JSX by itself. */
const NEEDLESS_PLUGINS = /tsconfig-paths|plugin-react|plugin-dts/;

/** @type {(base: any, more: any) => any} */
function merge(base, more) {
  if (Array.isArray(base) && Array.isArray(more)) return [...base, ...more];
  const isPlain = (/** @type {any} */ value) => value?.constructor === Object;
  if (!isPlain(base) || !isPlain(more)) return more ?? base;
  const names = Object.keys({ ...base, ...more });
  return Object.fromEntries(names.map((name) => [name, merge(base[name], more[name])]));
}

/** @param {string | undefined} file */
async function readConfig(file) {
  if (file === undefined) return {};
  const same = (/** @type {unknown} */ config) => config;
  const helpers = {
    ...{ defineConfig: same, defineProject: same, mergeConfig: merge, loadEnv: () => ({}) },
    ...{ defaultInclude: DEFAULTS.include, defaultExclude: DEFAULTS.exclude },
    configDefaults: { ...DEFAULTS, coverage: { exclude: [] } },
    coverageConfigDefaults: { exclude: [] },
  };
  const modules = new Modules([]);
  modules.mocked = (name) => {
    if (/^vite(st\/config)?$/.test(name)) return Promise.resolve(helpers);
    if (!/^[@\w].*(plugin|vite)/.test(name)) return undefined;
    const plugin = Object.assign(() => ({ name }), { vite: () => ({ name }) });
    return Promise.resolve(
      new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : plugin) }),
    );
  };
  const { default: config } = await modules.actual(file);
  return (typeof config === 'function' ? config({ mode: 'test', command: 'serve' }) : config) ?? {};
}

/** @type {(given: any, root: string) => object[]} */
const aliasesOf = (given, root) =>
  (Array.isArray(given)
    ? given
    : Object.entries(given ?? {}).map(([find, replacement]) => ({ find, replacement }))
  ).map(({ find, replacement }) => ({
    find: find.source ?? find,
    flags: find.flags,
    replacement: replacement[0] === '.' ? resolve(root, replacement) : replacement,
  }));

/**
 * Returns the configuration of each project, with its root.
 * @type {(config: any, root: string) => Promise<{ config: any, root: string }[]>}
 */
async function projectsOf(config, root) {
  const { projects, ...test } = config.test ?? {};
  if (!projects) return [{ config, root: resolve(root, test.root ?? config.root ?? '') }];
  const all = [];
  for (const each of projects) {
    if (typeof each !== 'string') {
      const own = each.extends === true ? merge({ ...config, test }, each) : each;
      all.push(...(await projectsOf(own, root)));
      continue;
    }
    for (const path of require('node:fs').globSync(each, { cwd: root })) {
      const at = resolve(root, path);
      const file = [at, ...FILES.map((name) => resolve(at, name))].find(project.isFile);
      all.push(...(await projectsOf(await readConfig(file), file ? dirname(file) : at)));
    }
  }
  return all;
}

/** @type {Planner['plan']} */
async function plan({ args }, choose) {
  const { version } = project.readJson(`${project.needPackage('vitest')}/package.json`);
  const [named] = valuesOf(args, '--config', '-c');
  const top = await readConfig(named ? resolve(named) : project.firstFile(FILES));
  const filters = args.filter(
    (word, at) =>
      !/^(-|run$|watch$)/.test(word) &&
      !/^(-[cr]|--(?!run|globals|coverage$|no-)[^=]*)$/.test(args[at - 1]),
  );
  const groups = [];
  for (const { config, root } of await projectsOf(
    top,
    resolve(valuesOf(args, '--root', '-r')[0] ?? ''),
  )) {
    const test = { ...config.test };
    if (args.includes('--globals')) test.globals = true;
    const folder = resolve(root, valuesOf(args, '--dir')[0] ?? test.dir ?? '');
    const exclude = test.exclude ?? (parseInt(version) < 4 ? EXCLUDED_BEFORE_4 : []);
    /** @type {(file: string, globs: string[]) => boolean} */
    const matches = (file, globs) =>
      globs.some((glob) =>
        minimatch(relative(folder, file), relative(folder, resolve(folder, glob)), { dot: true }),
      );
    const found = project
      .filesIn(folder)
      .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
      .filter((file) => matches(file, test.include ?? DEFAULTS.include) && !matches(file, exclude))
      .filter(
        (file) =>
          filters.length === 0 || filters.some((part) => file.includes(part.replace(/^\.\//, ''))),
      );
    /** @param {string | string[]} [names] */
    const paths = (names = []) =>
      [names]
        .flat()
        .map((name) =>
          project.isFile(resolve(root, name)) || name[0] === '.' ? resolve(root, name) : name,
        );
    const settings = {
      test: { ...Object.fromEntries(KEPT.split(' ').map((name) => [name, test[name]])), root },
      setupFiles: paths(test.setupFiles),
      globalSetup: paths(test.globalSetup),
      aliases: [test.alias, config.resolve?.alias].flatMap((given) => aliasesOf(given, root)),
      define: config.define ?? {},
      plugins: [config.plugins ?? []]
        .flat(Infinity)
        .map((plugin) => plugin?.name)
        .filter((name) => name && !NEEDLESS_PLUGINS.test(name)),
    };
    groups.push({ files: choose(found), settings });
  }
  return groups;
}

module.exports = { plan };
