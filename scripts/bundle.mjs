// Bundles each npm library that the built-in modules use into one file for the jar, with the
// licences of all the packages inside. Each file in ./libraries describes one library.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { build } from 'esbuild';
import { licences, packagesIn } from './licences.mjs';

/**
 * @typedef {object} Library
 * @property {string} name what a built-in module passes to require()
 * @property {string} entry the package or file to bundle
 * @property {Record<string, string>} [replace] the Gyre module to use for a request
 * @property {string[]} [inject] files whose exports stand for the globals of those names
 * @property {import('esbuild').Plugin[]} [plugins]
 */

const CLASSES = 'gyre-node/target/classes';
const OUT = `${CLASSES}/dev/gyre/node/npm`;

/**
 * Points a library's requests for Node's modules at Gyre's.
 * @param {Library} library
 * @returns {import('esbuild').Plugin}
 */
const useGyreModules = ({ replace = {} }) => ({
  name: 'gyre-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) => {
      if (path in replace) return { path: `../${replace[path]}`, external: true };
      return isBuiltin(path) ? { path: path.replace(/^(node:)?/, 'node:'), external: true } : null;
    });
  },
});

/**
 * Returns the folders of the packages that went into the bundle.
 * @param {Library} library
 */
async function bundle(library) {
  const { metafile } = await build({
    entryPoints: [library.entry],
    outfile: `${OUT}/${library.name}.js`,
    inject: library.inject,
    bundle: true,
    format: 'cjs',
    platform: 'node',
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    metafile: true,
    logLevel: 'error',
    plugins: [...(library.plugins ?? []), useGyreModules(library)],
  });
  return packagesIn(metafile);
}

rmSync(OUT, { recursive: true, force: true });
const packages = [];
for (const file of readdirSync('scripts/libraries')) {
  packages.push(...(await bundle((await import(`./libraries/${file}`)).default)));
}
mkdirSync(`${CLASSES}/META-INF`, { recursive: true });
writeFileSync(`${CLASSES}/META-INF/npm-licences.txt`, licences(packages));
