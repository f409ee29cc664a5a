'use strict';

const assert = require('assert');
const { createHash } = require('crypto');
const stream = require('stream');
const { test } = require('../harness');
const run = require('./fixtures/random-streams');

/** What Node 24 logs for seeds 1, 2 and so on, as the start of each log's MD5. */
const RECORDED = `
470b 6358 681a fd89 22c8 a215 ed5e 7d34 8783 3185 8438 6f1d 3f42 2d4b 2e26 1a2f 5bf1 a2c8
dccf 9f6f 2004 decb a718 51a6 db40 3ab3 25b0 5689 6967 8b43 6ed7 1ad7 67f1 f293 43c5 f56c
077e ec94 fbe9 dd74 d961 4d01 7290 240e 993b 9c2e d3bb 34a9 3300 22d9 8224 8f46 c61f 2207
427d df5a ba2c 14af b1e0 6351 f8bc c3b3 9af5 fe91 bee4 a72a 1aa6 96dd c5c4 81c1 bb4c 3de1
36a7 6076 57e0 f79a 01de caa2 0bf3 cf47 703c 1492 3ccb 7494 0d11 b2dd c30f a7b9 05e0 06c3
0268 2b30 79a4 da18 4a94 aa8c cfc5 9cc1 c3c6 547c b2dc c7b2 2eae 3a77 4de0 4732 762f 95a9
969c bcde ca35 8f7b 60f0 9ff3 cc87 d55c bae2 35b9 77f6 f2ca e519 6ff7 5b95 5bd0 3bae 83a9
8bb4 d05a 8698 e344 3f65 5e25 30a8 3f16 8288 2ce0 4674 f8f7 7f32 0a76 1753 1741 759b dc78
3515 811b 7b75 6b7f c759 e021 0101 4447 64cf 4552 ddf2 745d ae40 6254 cd15 3087 a818 6799
972b a689 6175 188f 76b9 8039 0874 1120 ca72 b043 5184 1611 381f eda5 33e3 8477 208d 0cc9
`
  .trim()
  .split(/\s+/);

test("random programs over streams keep Node's order of events, ticks and jobs", async () => {
  for (const [at, expected] of RECORDED.entries()) {
    const log = (await run(stream, at + 1)).join('\n');
    const digest = createHash('md5').update(log).digest('hex').slice(0, 4);
    assert.strictEqual(digest, expected, `Seed ${at + 1} differs from Node. It logs:\n${log}`);
  }
});
