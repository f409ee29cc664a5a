'use strict';

const { Module, standIn } = require('./commonjs');

const engine = binding('loader/modules');

/** @type {(from: string, to: string) => string} */
function relativeUrl(from, to) {
  const path = require('node:path').posix.relative(
    from.slice('file:'.length),
    to.slice('file:'.length),
  );
  return path.startsWith('../') ? path : `./${path}`;
}

/**
 * Returns the failure of an import, with what to write instead if require() would find the module.
 * @type {(error: any, specifier: string, parentUrl: string) => unknown}
 */
exports.withSuggestion = (error, specifier, parentUrl) => {
  if (!/^ERR_(MODULE_NOT_FOUND|UNSUPPORTED_DIR_IMPORT)$/.test(error?.code)) return error;
  let url;
  try {
    const parent = engine.toPath(parentUrl);
    const request = specifier.startsWith('file:') ? engine.toPath(specifier) : specifier;
    url = engine.toUrl(Module._resolveFilename(request, standIn(parent, parent)));
  } catch {
    return error;
  }
  const inPackage = url.lastIndexOf(`/node_modules/${specifier.split('/')[0]}/`);
  if (specifier[0] === '.') url = relativeUrl(parentUrl.replace(/[^/]*$/, ''), url);
  else if (inPackage >= 0) url = url.slice(inPackage + '/node_modules/'.length);
  const message = `${error.message}\nDid you mean to import ${JSON.stringify(url)}?`;
  error.stack = error.stack.replace(error.message, () => message);
  return Object.assign(error, { message });
};
