'use strict';

module.exports = Reflect.get(require('./stream'), 'promises');
