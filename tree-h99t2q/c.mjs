import log from './log.cjs';
log.push('c');
