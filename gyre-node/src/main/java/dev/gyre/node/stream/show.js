'use strict';

/**
 * Has inspect() show a class's instances as its name and some chosen fields.
 * @param {Function} Class
 * @param {(instance: Record<string, unknown>) => object} fieldsOf
 */
function showAs(Class, fieldsOf) {
  /**
   * @this {Record<string, unknown>}
   * @param {number} depth
   * @param {import('node:util').InspectOptions} options
   */
  function show(depth, options) {
    if (!(this instanceof Class)) throw require('../errors/errors').invalidThis(Class.name);
    if (depth < 0) return `[${Class.name}]`;
    const inner = {
      ...options,
      depth: typeof options.depth === 'number' ? options.depth - 1 : null,
    };
    return `${Class.name} ${require('../inspect/inspect').inspect(fieldsOf(this), inner)}`;
  }
  const descriptor = { value: show, writable: true, configurable: true };
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), descriptor);
}

module.exports = { showAs };
