'use strict';

const { errno, signals } = require('./internal/process/constants');

module.exports = Object.freeze({
  ...errno,
  ...signals,
  ...require('./internal/fs/constants'),
});
