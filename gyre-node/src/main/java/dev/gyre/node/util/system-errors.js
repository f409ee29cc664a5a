'use strict';

const { codeOf, codes } = require('../errors/errno');
const { validateNumber, validateOneOf } = require('../errors/validate');

/** @param {number} errno */
function lookUp(errno) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno)) {
    throw require('../errors/errors').outOfRange('err', 'a negative integer', errno);
  }
  const [code, unknown] = [codeOf(errno), `Unknown system error ${errno}`];
  return code === undefined ? [unknown, unknown] : [code, codes[code][1]];
}

/** @param {number} errno */
const getSystemErrorName = (errno) => lookUp(errno)[0];

/** @param {number} errno */
const getSystemErrorMessage = (errno) => lookUp(errno)[1];

const getSystemErrorMap = () =>
  new Map(Object.entries(codes).map(([code, [errno, message]]) => [errno, [code, message]]));

/** @param {NodeJS.Signals} signal */
function convertProcessSignalToExitCode(signal) {
  const { signals } = require('../process/constants');
  validateOneOf(signal, 'signalCode', Object.keys(signals));
  return 128 + Reflect.get(signals, signal);
}

module.exports = {
  convertProcessSignalToExitCode,
  getSystemErrorMap,
  getSystemErrorMessage,
  getSystemErrorName,
};
