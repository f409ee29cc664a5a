// Gathers the licences of the npm packages that went into a bundle.
import { readdirSync, readFileSync } from 'node:fs';

/**
 * Returns the folders of the packages.
 * @param {import('esbuild').Metafile} metafile
 */
export function packagesIn(metafile) {
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
  return Object.keys(metafile.inputs).flatMap((input) => folder.exec(input)?.[0] ?? []);
}

/** @param {string} folder */
function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (file === undefined) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
}

/** @param {string[]} folders */
export function licences(folders) {
  return [...new Set(folders)]
    .sort()
    .map(licenceOf)
    .join(`\n${'-'.repeat(80)}\n\n`);
}
