'use strict';

exports.env = (name) => process.env[name];
exports.say = (text) => console.log(text);
exports.ask = () => globalThis.ask();
exports.exit = () => process.exit(1);
exports.fail = () => {
  throw new Error('broken');
};
