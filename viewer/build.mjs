// Builds the viewer into the one HTML file that Page.java fills with traces.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const OUT = 'gyre-trace/target/classes/dev/gyre/trace/output';

const { outputFiles } = await build({
  entryPoints: ['viewer/src/page.ts'],
  bundle: true,
  minify: true,
  target: 'es2022',
  loader: { '.css': 'text' },
  write: false,
  logLevel: 'error',
});
const script = outputFiles[0].text;
const hash = createHash('sha256').update(script).digest('base64');
const page = readFileSync('viewer/src/page.html', 'utf8')
  .replace('SCRIPT_HASH', hash)
  .replace('<!--viewer-->', () => `<script>${script}</script>`);
mkdirSync(OUT, { recursive: true });
writeFileSync(`${OUT}/page.html`, page);
