'use strict';
// Turns TypeScript and JSX into JavaScript that has every line where it was. This stands in for
// esbuild and SWC, which are native, and for the type checks of ts-node and ts-jest.

const { dirname, join, resolve } = require('node:path');
const project = require('./project');

const conductor = binding('suite');

const HAS_DECORATORS = /^\s*(export\s+)?@[\w$]+[\s(.]/m;
const HAS_NAMESPACE = /\bnamespace\s+[\w$.]+\s*\{/;

/**
 * Returns what `make` returns, unless some runtime has already made it of the same source.
 * @type {(kind: string, file: string, source: string, make: () => string) => string}
 */
function cached(kind, file, source, make) {
  const key = `${kind}\0${file}\0${source}`;
  const known = conductor.recall(key);
  if (known !== undefined) return known;
  const made = make();
  conductor.remember(key, made);
  return made;
}

/**
 * Returns the options of a tsconfig.json and of those that it extends.
 * @param {string} file
 * @returns {Record<string, any>}
 */
function readOptions(file) {
  if (!project.isFile(file)) return {};
  // It may have comments and trailing commas, as JavaScript may.
  const config = require('node:vm').runInThisContext(`(${project.read(file).trim() || '{}'}\n)`);
  const bases = [config.extends ?? []].flat().map((base) => {
    const path =
      base[0] === '.' ? resolve(file, '..', base) : join(project.root, 'node_modules', base);
    return readOptions([path, `${path}.json`].find(project.isFile) ?? join(path, 'tsconfig.json'));
  });
  const own = { ...config.compilerOptions };
  if (own.baseUrl) own.baseUrl = resolve(file, '..', own.baseUrl);
  if (own.paths) own.pathsBase = dirname(file);
  return Object.assign({}, ...bases, own);
}

/** @type {Record<string, any> | undefined} */
let options;
const compilerOptions = () => (options ??= readOptions(join(project.root, 'tsconfig.json')));

/**
 * Moves each line of generated code to the line that it came from, as far as that is safe.
 * @type {(code: string, map: any) => string}
 */
function realign(code, map) {
  const { TraceMap, decodedMappings } = require('@jridgewell/trace-mapping');
  const mappings = decodedMappings(new TraceMap(map));
  let line = 0;
  let ticks = 0;
  return code.split('\n').reduce((text, next, at, lines) => {
    const before = lines[at - 1];
    ticks += before.split('`').length - 1;
    const breaks = (mappings[at]?.[0]?.[2] ?? line) - line;
    const mayJoin = /[;{,]\s*$/.test(before) && !before.includes('//');
    const count = ticks % 2 === 1 ? 1 : Math.max(breaks, mayJoin ? 0 : 1);
    line += count;
    return `${text}${'\n'.repeat(count)}${next}`;
  });
}

/** @param {string} source */
function hasValuesInNamespace(source) {
  try {
    if (HAS_NAMESPACE.test(source)) require('../typescript/transform').refuseNamespaces(source);
    return false;
  } catch {
    return true;
  }
}

/** Sucrase knows neither decorators nor such namespaces. @type {typeof compile} */
function byTypeScript(source, file, format) {
  const ts = project.requireAt(join(project.root, 'package.json'))('typescript');
  const { experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields, target } =
    compilerOptions();
  const { outputText, sourceMapText } = ts.transpileModule(source, {
    fileName: file,
    compilerOptions: {
      ...{ experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields },
      target: /^es(202[2-9]|next)$/i.test(target) ? 'es2022' : 'es2021',
      module: format === 'module' ? 'esnext' : 'commonjs',
      ...{ esModuleInterop: true, removeComments: true, sourceMap: true, jsx: 'react-jsx' },
    },
  });
  return realign(outputText.replace(/\/\/# sourceMappingURL=.*$/, ''), sourceMapText);
}

/**
 * Takes the place of the compiler's own, whose `import * as` is a copy that no later spy reaches.
 * @param {any} exports
 */
function _interopRequireWildcard(exports) {
  if (exports?.__esModule || Object(exports) !== exports)
    return exports?.__esModule ? exports : { default: exports };
  return new Proxy(exports, { get: (all, name) => (name === 'default' ? all : all[name]) });
}

/** @type {(source: string, file: string, format: 'module' | 'commonjs') => string} */
function compile(source, file, format) {
  const isTyped = /\.[cm]?tsx?$/.test(file);
  if (isTyped && (HAS_DECORATORS.test(source) || hasValuesInNamespace(source))) {
    if (project.findPackage('typescript')) return byTypeScript(source, file, format);
    conductor.lacks('decorators, and namespaces that hold values, need the package typescript');
  }
  const { target = 'esnext', useDefineForClassFields, jsx, jsxImportSource } = compilerOptions();
  const definesFields = useDefineForClassFields ?? /^es(202[2-9]|next)$/i.test(target);
  /** @type {import('sucrase').Transform[]} */
  const transforms = isTyped ? ['typescript'] : [];
  if (!/\.[cm]?ts$/.test(file)) transforms.push('jsx');
  if (format === 'commonjs') transforms.push('imports');
  const { code } = require('sucrase').transform(source, {
    transforms,
    filePath: file,
    disableESTransforms: definesFields || !isTyped,
    jsxRuntime: jsx === 'react' ? 'classic' : 'automatic',
    jsxImportSource,
    production: true,
  });
  return code.includes('_interopRequireWildcard(') ? `${code}\n${_interopRequireWildcard}` : code;
}

module.exports = { cached, compile, compilerOptions, realign };
