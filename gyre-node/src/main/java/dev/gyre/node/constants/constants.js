'use strict';

const { dlopen, errno, priority, signals } = require('../process/constants');

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('../fs/constants'),
  ...require('../crypto/constants'),
});
