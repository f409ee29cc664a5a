'use strict';
// Compiles the TypeScript that needs code, such as enums. Each line stays where it was.

const { checkNamespace } = require('./erasable');
const { T, Tokens } = require('./tokens');

/** Sucrase would drop a namespace with all that is in it. @param {string} code */
function refuseNamespaces(code) {
  const tokens = new Tokens(code);
  try {
    for (let i = 0; i < tokens.all.length; i++) {
      if (tokens.all[i].isType && tokens.is(i, T.name)) i = checkNamespace(tokens, i);
    }
  } catch (error) {
    const { message } = Object(error);
    throw Object.assign(Object(error), {
      message: message.replace('in strip-only mode', 'by Gyre, unless it holds only types'),
    });
  }
}

/**
 * @param {string} code
 * @param {string} [source] its name in a source map, if one is to be appended
 */
function transform(code, source) {
  refuseNamespaces(code);
  const { code: text, sourceMap } = require('sucrase').transform(code, {
    transforms: ['typescript'],
    disableESTransforms: true,
    keepUnusedImports: true,
    ...(source !== undefined && { filePath: '.ts', sourceMapOptions: { compiledFilename: '' } }),
  });
  if (sourceMap === undefined) return text;
  const map = { version: 3, sources: [source], names: [], mappings: sourceMap.mappings };
  const encoded = require('node:buffer').Buffer.from(JSON.stringify(map)).toString('base64');
  return `${text}\n\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
}

module.exports = { refuseNamespaces, transform };
