import * as vscode from 'vscode';
import { plainNotice } from '../core/features/plain-text';
import type { Span } from '../core/model/span';
import { LANGUAGE_ID } from '../protocol/messages';
import { sourceName, sourceOf, viewUri } from '../protocol/view-uri';
import type { Choices } from './choices';
import { cursorIn } from './cursor';
import type { Detection } from './detection';
import { chooseLayer, chooseProcess } from './filter-choice';
import { showFailure } from './notify';
import type { OpenLogs } from './open-logs';
import type { Pages } from './pages';
import type { Server } from './server';
import { activeUri } from './tabs';
import type { Views } from './views';

export interface Parts {
  context: vscode.ExtensionContext;
  server: Server;
  choices: Choices;
  detection: Detection;
  logs: OpenLogs;
  views: Views;
  pages: Pages;
}

/** Menus pass a URI, a CodeLens passes its text, and the palette passes nothing. */
type Target = vscode.Uri | string | undefined;

export function registerCommands(parts: Parts): vscode.Disposable {
  const { context, server, logs, views, pages } = parts;
  const sourceFor = (target: Target): string => {
    const isLog = typeof target === 'string' || (target instanceof vscode.Uri && target.scheme !== 'webview-panel');
    const source = isLog ? sourceOf(target.toString()) : logs.current;
    if (!source) throw new Error('open a TensorRT log first');
    return source;
  };

  return vscode.Disposable.from(
    command('treatAsTensorRT', () => setLanguage(parts, true)),
    command('stopTreatingAsTensorRT', () => setLanguage(parts, false)),
    command('analyze', (uri?: vscode.Uri) => analyze(parts, uri)),
    command('openReadableView', (target: Target) => views.openReadable(sourceFor(target))),
    command('showOriginal', () => views.showOriginal()),
    command('hideVerbose', (target: Target) => views.openFiltered(sourceFor(target), { kind: 'no-verbose' })),
    command('showOnlyProblems', (target: Target) => views.openFiltered(sourceFor(target), { kind: 'problems' })),
    command('showOnlyLayer', async (target: Target) => {
      const source = sourceFor(target);
      const name = await chooseLayer(server, source);
      if (name !== undefined) await views.openFiltered(source, { kind: 'layer', name });
    }),
    command('showOnlyProcess', async (target: Target, given?: unknown) => {
      const source = sourceFor(target);
      const name = typeof given === 'string' ? given : await chooseProcess(server, source);
      if (name !== undefined) await views.openFiltered(source, { kind: 'process', name });
    }),
    command('showReport', (target: Target, run?: unknown) =>
      pages.showReport(sourceFor(target), typeof run === 'number' ? run : undefined),
    ),
    command('exportReport', (target: Target, file?: unknown) =>
      pages.export(sourceFor(target), file instanceof vscode.Uri ? file : undefined),
    ),
    command('attachExports', (target: Target, files?: unknown) =>
      attachExports(parts, sourceFor(target), urisIn(files)),
    ),
    command('compare', (_: Target, selected?: unknown) => compareFiles(parts, urisIn(selected))),
    command('compareRuns', (target: Target) => compareRuns(parts, sourceFor(target), sourceFor(target))),
    command('copyBugReport', (target: Target) => copyBugReport(parts, sourceFor(target))),
    command('openSample', async (name?: unknown) => {
      const sample =
        typeof name === 'string'
          ? name
          : await vscode.window.showQuickPick(['failed-build', 'passed-fp16', 'passed-fp32']);
      if (sample)
        await views.open(vscode.Uri.joinPath(context.extensionUri, 'media', 'samples', `${sample}.log`).toString());
    }),
    command('restart', () => server.restart()),

    // Used by lenses, hovers and quick fixes, and not in the palette.
    command('reveal', (source: string, span: Span, as?: 'section') => views.reveal(source, span, as)),
    command('openView', (uri: string) => views.open(uri)),
    command('copyCommand', async (line: string) => {
      await vscode.env.clipboard.writeText(line);
      vscode.window.setStatusBarMessage('The trtexec command was copied', 4000);
    }),
    command('silence', silence),
  );
}

/** Registers a command, whose failure is shown to the user. */
function command(name: string, run: Parameters<typeof vscode.commands.registerCommand>[1]): vscode.Disposable {
  return vscode.commands.registerCommand(`tensorrtLog.${name}`, async (...values: unknown[]) => {
    try {
      await run(...values);
    } catch (error) {
      showFailure(error);
    }
  });
}

function urisIn(values: unknown): vscode.Uri[] {
  return Array.isArray(values) ? values.filter((value) => value instanceof vscode.Uri) : [];
}

async function setLanguage({ detection, choices, logs, views, server }: Parts, isTensorRT: boolean): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document && sourceOf(document.uri.toString()) === document.uri.toString())
    return detection.choose(document, isTensorRT);
  // A file that the editor withholds has no document, and so no language.
  const source = isTensorRT ? activeUri() : logs.current;
  if (!source || (isTensorRT && !source.startsWith('file:')))
    throw new Error('open the file first, or choose "Analyze TensorRT Log" in the Explorer');
  await choices.set(vscode.Uri.parse(source), isTensorRT);
  if (isTensorRT) {
    logs.reconsider(source);
    return;
  }
  const isViewOnly = server.statuses.get(source)?.isViewOnly;
  logs.release(source);
  server.forget(source);
  if (isViewOnly) await views.closeAllOf(source);
}

async function pickFiles(options: vscode.OpenDialogOptions): Promise<vscode.Uri[]> {
  return (await vscode.window.showOpenDialog(options)) ?? [];
}

async function analyze({ server, logs, detection, views }: Parts, given: vscode.Uri | undefined): Promise<void> {
  const uri = given ?? (await pickFiles({ title: 'Analyze TensorRT Log' }))[0];
  if (!uri) return;
  const source = uri.toString();
  const holder = logs.hold([source]);
  try {
    // This waits for the analysis, and fails if the file holds no run.
    await server.request('runs', { source });
    const status = server.statuses.get(source);
    if (status?.isLarge) {
      logs.analyse(source);
      await vscode.commands.executeCommand('tensorrtLog.reveal', source, status.span);
      await vscode.commands.executeCommand('tensorrtLog.sections.focus');
    } else if (status?.isViewOnly) {
      await views.open(viewUri({ source }));
    } else {
      const { document } = await vscode.window.showTextDocument(uri);
      if (document.languageId !== LANGUAGE_ID) await detection.choose(document, true);
    }
  } finally {
    holder.dispose();
  }
}

async function attachExports({ server }: Parts, source: string, given: vscode.Uri[]): Promise<void> {
  const title = "Attach trtexec's profile, layer or timing exports";
  const files =
    given.length > 0
      ? given
      : await pickFiles({
          title,
          canSelectMany: true,
          defaultUri: vscode.Uri.joinPath(vscode.Uri.parse(source), '..'),
        });
  if (files.length === 0) return;
  const refusals = await server.request('attach', { source, files: files.map((file) => file.fsPath) });
  for (const refusal of refusals) void vscode.window.showWarningMessage(plainNotice(refusal));
  if (refusals.length < files.length) vscode.window.setStatusBarMessage('Attached', 4000);
}

/** Two files selected in the Explorer, or the log at hand and one that the user picks. */
async function compareFiles(parts: Parts, selected: vscode.Uri[]): Promise<void> {
  if (selected.length > 2) throw new Error('select two logs to compare');
  const sources = selected.length > 0 ? selected.map(String) : [parts.logs.current ?? []].flat();
  while (sources.length < 2) {
    const [file] = await pickFiles({
      title: sources.length === 0 ? 'The earlier log (A)' : `Compare ${sourceName(sources[0] ?? '')} (A) with`,
    });
    if (!file) return;
    sources.push(file.toString());
  }
  await compareRuns(parts, sources[0] ?? '', sources[1] ?? '');
}

async function compareRuns({ pages, logs }: Parts, first: string, second: string): Promise<void> {
  const holder = logs.hold([first, second]);
  try {
    const before = await pages.chooseRun(first, 'The earlier run (A)');
    const after =
      before &&
      (await pages.chooseRun(second, 'The run to compare it with (B)', first === second ? before.run : undefined));
    if (after) await pages.showComparison(before, after);
  } finally {
    holder.dispose();
  }
}

/** The run at the cursor, else the one that the report shows. Undefined leaves it to the server: the leading run. */
async function runAtHand({ server, pages }: Parts, source: string): Promise<number | undefined> {
  const page = pages.pageOf(source);
  const cursor = page?.panel.active ? undefined : cursorIn(source);
  return (cursor && (await server.request('runAt', cursor))) ?? page?.run;
}

/** The text opens in an editor first, so that the user sees, and can change, what is about to be shared. */
async function copyBugReport(parts: Parts, source: string): Promise<void> {
  const run = await runAtHand(parts, source);
  const document = await vscode.workspace.openTextDocument({
    language: 'markdown',
    content: await parts.server.request('bugReport', { source, run }),
  });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
  const message =
    'User names, host names and home folders were replaced. Read the report for anything else that is private.';
  void vscode.window
    .showInformationMessage(message, 'Copy')
    .then((choice) => choice && vscode.env.clipboard.writeText(document.getText()));
}

async function silence(code: string): Promise<void> {
  const configuration = vscode.workspace.getConfiguration('tensorrtLog');
  const { workspaceValue, globalValue } = configuration.inspect<Record<string, string>>('severity') ?? {};
  // The workspace's setting is changed only where it would override the user's.
  const isInWorkspace = workspaceValue?.[code] !== undefined;
  await configuration.update(
    'severity',
    { ...(isInWorkspace ? workspaceValue : globalValue), [code]: 'off' },
    !isInWorkspace,
  );
}
