'use strict';

const { EventEmitter } = require('./internal/events/emitter');

module.exports = Object.assign(EventEmitter, { EventEmitter });
