'use strict';
const assert = require('assert');
const { test } = require('../harness');

const SAMPLES = [
  ['shift_jis', '93fa967b87548191', '日本Ⅰ￠'],
  ['shift_jis', '8220ff', '\ufffd \ufffd'],
  ['euc-jp', 'c6fcadb58eb68fb0a2', '日Ⅰｶ丄'],
  ['gbk', '80cec48130d330', '€文ђ'],
  ['gb18030', '9439fc36', '😀'],
  ['big5', 'a4e5a3e1f9d7', '文€銹'],
  ['euc-kr', 'c7d1b1db', '한글'],
  ['iso-2022-jp', '1b2442467c4b5c1b284a5c1b2849361b284241', '日本¥ｶA'],
  ['iso-2022-jp', '0e1b2842' + '1b2842' + '1b7a', '\ufffd\ufffd\ufffdz'],
  ['iso-8859-10', 'a1bd', 'Ą―'],
  ['iso-8859-14', 'a1d0', 'ḂŴ'],
  ['koi8-u', 'aebe', 'ўЎ'],
  ['windows-1252', '8081', '€\x81'],
  ['windows-1255', 'cad9', '\u05ba\ufffd'],
  ['x-user-defined', '4180', 'A\uf780'],
  ['utf-8', 'eda041', '\ufffd\ufffdA'],
];

for (const [label, hex, text] of SAMPLES) {
  const bytes = Buffer.from(hex, 'hex');

  test(`${label} decodes ${hex}, however it is cut`, () => {
    const decoder = new TextDecoder(label);
    for (let cut = 0; cut <= bytes.length; cut++) {
      const first = decoder.decode(bytes.subarray(0, cut), { stream: true });
      assert.strictEqual(first + decoder.decode(bytes.subarray(cut)), text);
    }
  });

  test(`a fatal ${label} decoder takes ${hex} only if it is sound`, () => {
    const decode = () => new TextDecoder(label, { fatal: true }).decode(bytes);
    if (!text.includes('\ufffd')) assert.strictEqual(decode(), text);
    else assert.throws(decode, { code: 'ERR_ENCODING_INVALID_ENCODED_DATA' });
  });
}

test('an unfinished character at the end is one error, and is then forgotten', () => {
  const decoder = new TextDecoder('gb18030');
  assert.strictEqual(decoder.decode(Buffer.from('419439fc', 'hex')), 'A\ufffd');
  assert.strictEqual(decoder.decode(Buffer.from('6')), '6');
});
