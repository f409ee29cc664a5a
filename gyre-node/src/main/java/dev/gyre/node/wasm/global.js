'use strict';
// The program's own WebAssembly, whose modules can be cloned and sent to a worker.

const { cloneable } = require('../messaging/cloneable');
const { adopt, halfIfAny } = require('./store');

cloneable('wasm/global', {
  pack: (object) => halfIfAny('module', object),
  unpack: (compiled) => adopt('module', compiled),
});

module.exports = require('./webassembly');
