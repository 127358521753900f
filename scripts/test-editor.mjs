// Runs the tests that need a real editor: test/editor inside the extension host, and test/browser on the screen.
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openBrowser } from './browser.mjs';
import { startCodeServer } from './code-server.mjs';
import { findChromium, findCodeServer, hasDisplay } from './programs.mjs';

const SUITE_TIMEOUT_MS = 10 * 60_000;
const EDITOR_CHATTER = /^(?:Resolv|Creating a socket|\[reconnection|\[Service Worker)|additional builtin extensions/;
const root = process.cwd();
const suite = path.join(root, '.cache', 'editor');
const workspace = mkdtempSync(path.join(os.tmpdir(), 'tensorrt-log-'));
process.on('exit', () => rmSync(workspace, { recursive: true, force: true, maxRetries: 5 }));
const paths = { extensionDevelopmentPath: root, extensionTestsPath: path.join(suite, 'run.js') };

async function inCodeServer() {
  const server = await startCodeServer();
  const { browser, page } = await openBrowser();
  try {
    await page.exposeFunction(
      'codeAutomationLog',
      (type, values) => EDITOR_CHATTER.test(values[0]) || console.log(...values),
    );
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The editor tests did not finish.')), SUITE_TIMEOUT_MS).unref();
      page
        .exposeFunction('codeAutomationExit', resolve)
        .then(() => page.goto(server.url(workspace, paths)))
        .catch(reject);
    });
  } finally {
    await browser.close();
    server.stop();
  }
}

async function inDesktop(vscodeExecutablePath) {
  const launchArgs = [
    workspace,
    '--disable-extensions',
    '--disable-workspace-trust',
    `--user-data-dir=${mkdtempSync(path.join(os.tmpdir(), 'code-'))}`,
  ];
  await runTests({ ...paths, vscodeExecutablePath, launchArgs });
}

function skip(what, needs, isFailure) {
  console.log(`Skipped: ${what}. ${needs}`);
  if (isFailure) process.exitCode = 1;
}

const hasCodeServer = findCodeServer() && findChromium();
const desktop = hasCodeServer || !hasDisplay() ? undefined : await downloadAndUnzipVSCode().catch(() => undefined);
const howToGetOne = 'Put `code-server` and `chromium` on the PATH, or name them in CODE_SERVER and CHROMIUM.';

if (hasCodeServer || desktop) {
  rmSync(suite, { recursive: true, force: true });
  const entryPoints = readdirSync('test/editor')
    .filter((name) => /^run|\.test\.ts$/.test(name))
    .map((name) => `test/editor/${name}`);
  await build({
    entryPoints,
    outdir: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    logLevel: 'warning',
  });
  await (desktop ? inDesktop(desktop) : inCodeServer());
  // An extension host that was killed exits with 0 too, so only this file shows that the tests passed.
  if (!existsSync(path.join(workspace, '.passed'))) throw new Error('The editor tests failed.');
} else {
  skip(
    'the editor tests',
    `They need a display and a download of VS Code, or code-server. ${howToGetOne}`,
    process.env.CI === 'true',
  );
}

if (hasCodeServer) {
  execSync('npm run package', { stdio: 'inherit' });
  execSync('mocha --no-config --node-option import=tsx --exit --timeout 180000 "test/browser/*.test.ts"', {
    stdio: 'inherit',
  });
} else {
  skip('the on-screen tests', `They need code-server. ${howToGetOne}`, false);
}
