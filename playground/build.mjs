// Builds the files that Playground.java serves. The examples and the page to export go into the script.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licences, packagesIn } from '../scripts/licences.mjs';
import { buildPage } from '../viewer/build.mjs';

const OUT = 'gyre-cli/target/classes/dev/gyre/cli/serve';

const examples = readdirSync('examples')
  .filter((file) => /\.[jt]s$/.test(file))
  .map((file) => [file.slice(0, -'.js'.length), readFileSync(`examples/${file}`, 'utf8')]);

mkdirSync(OUT, { recursive: true });
const common = /** @type {const} */ ({ bundle: true, minify: true, logLevel: 'error' });
const { metafile } = await build({
  ...common,
  entryPoints: ['playground/src/main.ts'],
  outfile: `${OUT}/playground.js`,
  target: 'es2022',
  loader: { '.css': 'text' },
  define: {
    EXAMPLES: JSON.stringify(Object.fromEntries(examples)),
    PAGE: JSON.stringify(await buildPage()),
  },
  metafile: true,
});
await build({
  ...common,
  entryPoints: ['playground/src/styles/playground.css'],
  outfile: `${OUT}/playground.css`,
});
for (const file of ['index.html', 'icon.svg']) {
  copyFileSync(`playground/src/${file}`, `${OUT}/${file}`);
}
writeFileSync(`${OUT}/licences.txt`, licences(packagesIn(metafile)));
