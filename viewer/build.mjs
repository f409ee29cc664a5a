// Builds the viewer into the one HTML file that Page.java fills with traces.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const OUT = 'gyre-trace/target/classes/dev/gyre/trace/output';

/** Returns a page that holds its script, whose hash its content security policy names. */
export async function buildPage(entry = 'viewer/src/page.ts', html = 'viewer/src/page.html') {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.css': 'text' },
    write: false,
    logLevel: 'error',
  });
  const script = outputFiles[0].text;
  const hash = createHash('sha256').update(script).digest('base64');
  return readFileSync(html, 'utf8')
    .replace('SCRIPT_HASH', hash)
    .replace('<!--viewer-->', () => `<script>${script}</script>`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(OUT, { recursive: true });
  writeFileSync(`${OUT}/page.html`, await buildPage());
  const suite = await buildPage('viewer/src/suite.ts', 'viewer/src/suite.html');
  writeFileSync(`${OUT}/suite.html`, suite);
}
