'use strict';
// Mocha's options and files, as its own command finds them.

const { dirname, join, resolve } = require('node:path');
const { loadFile, preload, preloadsIn } = require('./loaders');
const project = require('./project');

const OPTIONS = 'ui timeout retries delay asyncOnly checkLeaks global grep fgrep invert'.split(' ');

/** @param {string} name */
const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Mocha runs all files in one process, so a hook at the top of one file is around the tests of all,
 * and `only` in one skips the tests of the others. Loading them is the way to find out.
 * @type {(Mocha: any, files: string[], settings: any) => Promise<{ shared: string[], focused: string[] }>}
 */
async function survey(Mocha, files, { options, preloads }) {
  const shared = [];
  const focused = [];
  await preload(preloads).catch(() => {});
  for (const file of files) {
    const mocha = new Mocha({ ui: options.ui });
    const { suite } = mocha;
    suite.emit('pre-require', globalThis, file, mocha);
    // Its own run will tell why a file does not load.
    await loadFile(file).catch(() => {});
    const hooks = [suite._beforeAll, suite._beforeEach, suite._afterEach, suite._afterAll].flat();
    if (hooks.length > 0) shared.push(file);
    if (suite.hasOnly()) focused.push(file);
  }
  return { shared, focused };
}

/** @type {Planner['plan']} */
async function plan({ args, flags }, choose) {
  const need = project.requireAt(join(project.needPackage('mocha'), 'package.json'));
  const given = need('./lib/cli/options').loadOptions(args);
  /** @type {(name: string) => string[]} */
  const list = (name) => [given[name] ?? []].flat();
  const lookUp = need('./lib/cli/lookup-files');
  const extensions = list('extension').flatMap((each) => each.split(','));
  const { minimatch } = require('minimatch');
  const found = (given._.length > 0 ? given._ : ['./test'])
    .flatMap((/** @type {string} */ spec) => {
      try {
        return lookUp(spec, extensions, given.recursive);
      } catch {
        return [];
      }
    })
    .filter((/** @type {string} */ file) => !list('ignore').some((glob) => minimatch(file, glob)))
    .map((/** @type {string} */ file) => resolve(file));
  if (given.sort) found.sort();
  const first = list('file').map((file) => resolve(file));
  const chosen = choose([...first, ...found]);
  if (chosen.length === 0) return [];

  const nodeFlags = [
    ...list('node-option').map((option) => `--${option}`),
    ...['import', 'loader'].flatMap((name) => list(name).map((value) => `--${name}=${value}`)),
  ];
  const settings = {
    options: Object.fromEntries(OPTIONS.map((name) => [name, given[dashed(name)]])),
    preloads: [...preloadsIn([...flags, ...nodeFlags]), ...list('require')],
  };
  // A replay names one file, and must find the same company for it.
  const folders = new Set(
    chosen.filter((file) => !found.includes(file)).map((file) => dirname(file)),
  );
  const neighbours = [...folders].flatMap((folder) =>
    lookUp(folder, extensions).filter(project.declaresTests),
  );
  const all = [...new Set([...first, ...found, ...neighbours, ...chosen])];
  const helpers = all.filter((file) => first.includes(file) || !project.declaresTests(file));
  const suspects = all.filter((file) => {
    const text = project.read(file);
    const hasTopHook = /^(before|after|setup|teardown|suite[ST])\w*\(/m.test(text);
    return helpers.includes(file) || hasTopHook || (chosen.includes(file) && /\.only\b/.test(text));
  });
  const needsSurvey = all.length > 1 && suspects.length > helpers.length;
  const { shared, focused } = needsSurvey
    ? await survey(need('./lib/mocha'), suspects, settings)
    : { shared: [], focused: [] };
  const companions = all.filter((file) => helpers.includes(file) || shared.includes(file));
  const focus = focused.filter((file) => chosen.includes(file));
  return [{ files: chosen, settings: { ...settings, all, companions, focus } }];
}

module.exports = { plan };
