import { streamPart } from '../streams/parts.mjs';

export default streamPart('readable-stream');
