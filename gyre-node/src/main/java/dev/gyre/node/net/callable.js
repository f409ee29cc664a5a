'use strict';
// Node's network classes predate `class`. Packages still call them without `new`, and inherit from
// them with Server.call(this). These two functions let a real class be used in both ways.

/**
 * The object that an old-style subclass has asked a constructor to set up.
 * @type {object | undefined}
 */
let adopted;

/**
 * Wraps an old-style constructor, as the root of classes that go through callable().
 * @template {Function} T
 * @param {T} Base
 * @returns {T}
 */
function root(Base) {
  /**
   * What a base constructor returns becomes `this` in the classes that extend it.
   * @this {object}
   * @param {unknown} [options]
   */
  function Root(options) {
    const self = adopted ?? this;
    adopted = undefined;
    Base.call(self, options);
    return self;
  }
  Root.prototype = Base.prototype;
  return Object.setPrototypeOf(Root, Base);
}

/**
 * Returns the public face of a class that descends from a root(). It becomes the `constructor` of
 * the class's instances, so call this in the file that defines the class.
 * @template {new (...args: any[]) => object} T
 * @param {T} Class
 * @returns {T}
 */
function callable(Class) {
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function Public(...args) {
    if (new.target) return Reflect.construct(Class, args, new.target);
    adopted = this instanceof Class ? this : undefined;
    try {
      return new Class(...args);
    } finally {
      adopted = undefined;
    }
  }
  Object.defineProperty(Public, 'name', { value: Class.name });
  Public.prototype = Class.prototype;
  Class.prototype.constructor = Public;
  return Object.setPrototypeOf(Public, Class);
}

module.exports = { callable, root };
