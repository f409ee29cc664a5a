import log from './log.cjs';
log.push('slow');
await 0;
log.push('resumed');
