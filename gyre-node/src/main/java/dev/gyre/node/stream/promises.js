'use strict';

module.exports = {
  finished: require('./finished').whenFinished,
  pipeline: require('./pipeline').whenPiped,
};
