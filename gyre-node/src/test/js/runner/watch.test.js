'use strict';
// real time

const assert = require('assert');
const { spawn } = require('child_process');
const fs = require('fs');
const os = require('os');
const { test } = require('../harness');

test('--test --watch runs a file again when it changes', async () => {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/watch-`);
  const save = (word) => fs.writeFileSync(`${folder}/a.test.js`, `console.log('${word}');`);
  save('before');
  const child = spawn(process.execPath, ['--test', '--watch'], { cwd: folder });
  const words = [];
  for await (const line of require('readline').createInterface({ input: child.stdout })) {
    words.push(...(line.match(/before|after/) ?? []));
    if (!line.includes('duration_ms')) continue;
    if (words.includes('after')) child.kill();
    else save('after');
  }
  fs.rmSync(folder, { recursive: true });
  assert.deepStrictEqual(words, ['before', 'after']);
});
