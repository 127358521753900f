import * as vscode from 'vscode';
import { sniffFile } from '../io/sniff-file';
import { LANGUAGE_ID } from '../protocol/messages';
import { sourceOf, VIEW_SCHEME } from '../protocol/view-uri';
import type { Choices } from './choices';
import { inBackground } from './notify';
import type { Server } from './server';

/** The editor hands no larger file to extensions. */
const LARGEST_DOCUMENT_BYTES = 50 * 1024 * 1024;

export function tabUri(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

export function openTabUris(): string[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => tabUri(tab)?.toString() ?? []));
}

/** Knows which logs are on show, tells the server, and says which one the user is looking at. */
export class OpenLogs implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChange = this.emitter.event;
  /** The log of the report or comparison that has the focus. */
  focusedPanel: string | undefined;

  /** Tabs that were looked at for their size, and whether each is a TensorRT log to be read from disk. */
  private readonly largeTabs = new Map<string, boolean>();
  private readonly held = new Set<{ sources: string[] }>();
  /** The file last chosen with "Analyze TensorRT Log", which needs no tab. */
  private analysed: string | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly choices: Choices,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.emitter,
      vscode.window.tabGroups.onDidChangeTabs(this.update.bind(this)),
      vscode.window.tabGroups.onDidChangeTabGroups(this.update.bind(this)),
      vscode.workspace.onDidOpenTextDocument(this.update.bind(this)),
      server.onStatus(({ source, outcome }) => {
        // A cancelled file must not be read again at the next change of tabs.
        if (outcome === 'cancelled') this.release(source);
        this.emitter.fire();
      }),
    );
    this.update();
  }

  /** The original of the log that the user is looking at. */
  get current(): string | undefined {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    const uri = tabUri(tab) ?? (tab?.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined);
    if (!uri) return this.focusedPanel ?? this.analysed;
    const key = uri.toString();
    if (uri.scheme === VIEW_SCHEME) return sourceOf(key);
    const document = vscode.workspace.textDocuments.find((candidate) => candidate.uri.toString() === key);
    const isOurs = document
      ? document.languageId === LANGUAGE_ID
      : this.largeTabs.get(key) === true || this.server.statuses.has(key);
    return isOurs ? key : this.analysed;
  }

  analyse(source: string): void {
    this.analysed = source;
    this.update();
  }

  /** Keeps logs analysed until the result is disposed of. */
  hold(sources: string[]): vscode.Disposable {
    const holder = { sources };
    this.held.add(holder);
    this.update();
    return new vscode.Disposable(() => {
      this.held.delete(holder);
      this.update();
    });
  }

  release(source: string): void {
    if (this.largeTabs.has(source)) this.largeTabs.set(source, false);
    if (this.analysed === source) this.analysed = undefined;
    this.update();
  }

  update(): void {
    const tabs = openTabUris();
    for (const uri of this.largeTabs.keys()) if (!tabs.includes(uri)) this.largeTabs.delete(uri);
    for (const uri of tabs.filter((tab) => tab.startsWith('file:') && !this.largeTabs.has(tab)))
      inBackground(this.examine(uri));

    if (vscode.workspace.textDocuments.some(({ languageId }) => languageId === LANGUAGE_ID))
      inBackground(this.server.start());
    const shown = tabs.filter((uri) => uri.startsWith(`${VIEW_SCHEME}:`) || this.largeTabs.get(uri));
    this.server.setInUse(
      [
        ...new Set([
          ...shown,
          ...[...this.held].flatMap(({ sources }) => sources),
          ...(this.analysed ? [this.analysed] : []),
        ]),
      ].sort(),
    );
    this.emitter.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** A file too large for a document fires no event of its own: its tab is the only sign of it. */
  private async examine(key: string): Promise<void> {
    this.largeTabs.set(key, false);
    const uri = vscode.Uri.parse(key);
    const size = await vscode.workspace.fs.stat(uri).then(
      (info) => info.size,
      () => 0,
    );
    if (size <= LARGEST_DOCUMENT_BYTES || !(this.choices.get(uri) ?? (await sniffFile(uri.fsPath)))) return;
    if (this.largeTabs.has(key)) this.largeTabs.set(key, true);
    this.update();
  }
}
