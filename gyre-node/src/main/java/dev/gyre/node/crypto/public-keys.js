'use strict';

const { wrap } = require('./keys');
const { keyObjects } = require('./material');

/** @param {object} key */
const copyKey = (key) => wrap(keyObjects.of(key));

module.exports = { copyKey };
