// Runs `npm ci` unless node_modules already matches the lock file.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';

const LOCK = 'package-lock.json';
const INSTALLED = 'node_modules/.installed-lock.json';

if (!existsSync(INSTALLED) || !readFileSync(INSTALLED).equals(readFileSync(LOCK))) {
  const args = ['ci', '--ignore-scripts', '--include=dev', '--loglevel=error'];
  execFileSync('npm', args, { stdio: 'inherit' });
  copyFileSync(LOCK, INSTALLED);
}
