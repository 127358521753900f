// Runs code-server on loopback, with a profile of its own.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findCodeServer } from './programs.mjs';

const START_TIMEOUT_MS = 60_000;

/** A clean profile that opens no welcome page and asks no questions. */
const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'git.openRepositoryInParentFolders': 'never',
  'extensions.ignoreRecommendations': true,
};

/** With `password`, only someone who has it can use the editor. With `vsix`, that extension is installed first. */
export async function startCodeServer({ vsix, password, settings = {} } = {}) {
  const program = findCodeServer();
  const profile = mkdtempSync(path.join(os.tmpdir(), 'code-server-'));
  mkdirSync(path.join(profile, 'data', 'User'), { recursive: true });
  writeFileSync(path.join(profile, 'data', 'User', 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));
  const folders = ['--config', 'config.yaml', '--user-data-dir', 'data', '--extensions-dir', 'extensions'].map(
    (word, index) => (index % 2 ? path.join(profile, word) : word),
  );
  // Its launcher runs the first `node` on the path, which must be its own.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    PATH: path.dirname(program) + path.delimiter + process.env.PATH,
  };
  delete env.VSCODE_IPC_HOOK_CLI;
  if (vsix) execFileSync(program, [...folders, '--install-extension', vsix], { env, stdio: 'pipe' });

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    password ? 'password' : 'none',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-workspace-trust',
  ];
  const child = spawn(program, [...flags, ...folders], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let isStopped = false;
  const stop = () => {
    if (isStopped) return;
    isStopped = true;
    try {
      // It forks, so its whole process group is ended.
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It had ended already.
    }
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

  const host = await new Promise((resolve, reject) => {
    let output = '';
    const fail = () => reject(new Error(`code-server did not start:\n${output}`));
    setTimeout(fail, START_TIMEOUT_MS).unref();
    child.on('exit', fail).on('error', reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        const address = /listening on http:\/\/([\d.:]+)/.exec((output += data));
        if (address) resolve(address[1]);
      });
    }
  });

  /** `payload` maps options such as `extensionDevelopmentPath` to absolute paths. */
  const url = (folder, payload = {}) => {
    const entries = Object.entries(payload).map(([name, file]) => [name, `vscode-remote://${host}${encodeURI(file)}`]);
    return `http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(entries) })}`;
  };
  return { url, stop };
}
