// Installs the dependencies if they are missing or older than the lock file, so that a fresh clone needs no first step.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev', { stdio: 'inherit' });
}
