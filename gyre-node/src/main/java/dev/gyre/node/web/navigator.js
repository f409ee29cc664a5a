'use strict';

const process = require('../process/process');
const { defineInterface } = require('./interface');

class Navigator {
  constructor() {
    throw require('../errors/errors').illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('../os/os').availableParallelism();
  }

  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }

  get languages() {
    return Object.freeze([this.language]);
  }

  /** Packages test this to learn which runtime's API they have. */
  get userAgent() {
    return `Node.js/${parseInt(process.versions.node)}`;
  }

  get platform() {
    if (process.platform === 'darwin') return 'MacIntel';
    const os = require('../os/os');
    return `${os.type()} ${os.machine()}`;
  }
}
defineInterface(Navigator);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
