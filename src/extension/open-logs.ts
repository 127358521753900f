import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../protocol/messages';
import { sourceOf, VIEW_SCHEME } from '../protocol/view-uri';
import type { Choices } from './choices';
import { inBackground } from './notify';
import type { Server } from './server';
import { openTabUris, tabUri } from './tabs';
import { WithheldFiles } from './withheld-files';

/** Knows which logs are on show, tells the server, and says which one the user is looking at. */
export class OpenLogs implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChange = this.emitter.event;
  /** The log of the report or comparison that has the focus. */
  focusedPanel: string | undefined;

  private readonly withheld: WithheldFiles;
  private readonly held = new Set<{ sources: string[] }>();
  /** The file last chosen with "Analyze TensorRT Log", which needs no tab. */
  private analysed: string | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    choices: Choices,
  ) {
    this.withheld = new WithheldFiles(choices, (source) => {
      // That an earlier reading was cancelled says nothing of this one.
      if (server.statuses.get(source)?.outcome === 'cancelled') server.forget(source);
      this.update();
    });
    this.subscriptions = vscode.Disposable.from(
      this.emitter,
      vscode.window.tabGroups.onDidChangeTabs(this.update.bind(this)),
      vscode.window.tabGroups.onDidChangeTabGroups(this.update.bind(this)),
      vscode.workspace.onDidOpenTextDocument(this.update.bind(this)),
      server.onStatusForgotten(() => this.emitter.fire()),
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
    const isOurs =
      this.withheld.has(key) || (document ? document.languageId === LANGUAGE_ID : this.server.statuses.has(key));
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

  /** Looks again at a file without a document, about which the user has changed their mind. */
  reconsider(source: string): void {
    this.withheld.reconsider(source);
    this.update();
  }

  release(source: string): void {
    this.withheld.release(source);
    if (this.analysed === source) this.analysed = undefined;
    this.update();
  }

  update(): void {
    const tabs = openTabUris();
    this.withheld.follow(tabs);

    if (vscode.workspace.textDocuments.some(({ languageId }) => languageId === LANGUAGE_ID))
      inBackground(this.server.start());
    const shown = tabs.filter((uri) => uri.startsWith(`${VIEW_SCHEME}:`) || this.withheld.has(uri));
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
}
