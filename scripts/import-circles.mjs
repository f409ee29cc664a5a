// An ESLint rule: no chain of require() calls, lazy or not, leads from a built-in's file back to it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import ts from 'typescript';

/**
 * Returns the file of each public module, as the package-info.java of its folder declares it.
 * @param {string} root
 */
function publicFiles(root) {
  /** @type {Map<string, string>} */
  const files = new Map();
  for (const folder of readdirSync(root)) {
    const info = join(root, folder, 'package-info.java');
    const list = existsSync(info)
      ? /modules = ({[^}]*}|"\S*")/.exec(readFileSync(info, 'utf8'))
      : null;
    for (const name of list?.[1].match(/[\w/]+/g) ?? []) {
      files.set(`node:${name}`, `${folder}/${posix.basename(name)}`);
    }
  }
  return files;
}

/**
 * @param {string} root the folder of the built-ins
 * @param {import('./bundle.mjs').Library[]} libraries
 * @returns {import('eslint').Rule.RuleModule}
 */
export function importCircles(root, libraries) {
  const modules = publicFiles(root);
  /** @type {Map<string, string[]>} */
  const imports = new Map();

  /** @type {(from: string, request: string) => string} */
  const resolve = (from, request) =>
    request[0] === '.'
      ? posix.join(from, '..', request)
      : (modules.get(request) ?? `npm/${request}`);

  /**
   * A library imports what its description names, and the modules of Node's that its bundle asks for.
   * @param {string} id
   */
  function importsOf(id) {
    if (!imports.has(id)) {
      const library = libraries.find(({ name }) => id === `npm/${name}`);
      const file = join(
        library ? root.replace('src/main/java', 'target/classes') : root,
        `${id}.js`,
      );
      const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
      const asked = ts
        .preProcessFile(text, true, true)
        .importedFiles.map(({ fileName }) => resolve(id, fileName));
      imports.set(id, [...asked, ...Object.values(library?.replace ?? {})]);
    }
    return imports.get(id) ?? [];
  }

  /**
   * Returns the shortest chain of imports between two files.
   * @type {(start: string, goal: string) => string[] | undefined}
   */
  function chain(start, goal) {
    const chains = new Map([[start, [start]]]);
    for (const [id, before] of chains) {
      if (id === goal) return before;
      for (const next of importsOf(id)) if (!chains.has(next)) chains.set(next, [...before, next]);
    }
    return undefined;
  }

  return {
    create: (context) => ({
      /** @param {import('estree').CallExpression} node */
      'CallExpression[callee.name="require"]'(node) {
        const [request] = node.arguments;
        if (request?.type !== 'Literal') {
          return context.report({ node, message: 'Name the file with a plain string.' });
        }
        const id = relative(root, context.filename).slice(0, -'.js'.length);
        const circle = chain(resolve(id, `${request.value}`), id);
        if (circle) context.report({ node, message: `A circle: ${[id, ...circle].join(' > ')}` });
      },
    }),
  };
}
