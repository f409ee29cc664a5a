'use strict';

const files = require('undici-messages');

/** @param {string} name */
function load(name) {
  const Class = files[`web/fetch/${name.toLowerCase()}`]()[name];
  // The bundler renames a class that mentions itself.
  return Object.defineProperty(Class, 'name', { value: name });
}

// A request converts its arguments with functions that the others define.
module.exports = {
  FormData: load('FormData'),
  Headers: load('Headers'),
  Response: load('Response'),
  Request: load('Request'),
};
