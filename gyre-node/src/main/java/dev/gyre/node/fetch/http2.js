'use strict';
// Takes the place of undici's HTTP/2 client, which only a dispatcher with allowH2 reaches.

module.exports = require('../errors/errors').unbuilt('HTTP/2');
