require('./log.cjs').push('b');
