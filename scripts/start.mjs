// Opens a sample log with the extension loaded: in desktop VS Code, else in code-server, else as text.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { startCodeServer } from './code-server.mjs';
import { findCodeServer, findDesktopCode } from './programs.mjs';

const root = process.cwd();
const samples = path.join(root, 'media', 'samples');
const sample = path.join(samples, 'failed-build.log');
const desktop = findDesktopCode();

if (desktop) {
  const words = [desktop, '--new-window', `--extensionDevelopmentPath=${root}`, samples, sample];
  // On Windows the launcher is a batch file, which needs a shell.
  const { status } =
    process.platform === 'win32'
      ? spawnSync(words.map((word) => `"${word}"`).join(' '), { shell: true, stdio: 'inherit' })
      : spawnSync(desktop, words.slice(1), { stdio: 'inherit' });
  process.exitCode = status ?? 1;
} else if (findCodeServer()) {
  const password = randomUUID();
  const server = await startCodeServer({ password });
  console.log(
    `Open this address in a browser, and press Ctrl+C here to stop.\n\n${server.url(samples, { extensionDevelopmentPath: root, openFile: sample })}\n\nPassword: ${password}`,
  );
} else {
  console.log('No VS Code was found, so here is what the command line says of a sample log.\n');
  spawnSync(process.execPath, ['dist/cli.js', 'summary', sample], { stdio: 'inherit' });
  console.log(
    '\nTo install the extension, run `npm run package` and then, where VS Code is:\n  code --install-extension tensorrt-log.vsix',
  );
}
