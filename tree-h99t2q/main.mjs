import log from './log.cjs';
import './slow.mjs';
import './b.cjs';
import './c.mjs';
export default [...log, 'main'];
