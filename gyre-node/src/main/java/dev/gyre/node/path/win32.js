'use strict';

module.exports = Reflect.get(require('./path'), 'win32');
