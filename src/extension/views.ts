import * as vscode from 'vscode';
import type { Location } from 'vscode-languageserver-types';
import { toSpan } from '../core/features/ranges';
import type { Filter } from '../core/features/view-filters';
import type { Span } from '../core/model/span';
import { RULE_SCHEME, type Status } from '../protocol/messages';
import { sourceName, sourceOf, viewSpecOf, viewUri } from '../protocol/view-uri';
import { cursorIn } from './cursor';
import { inBackground } from './notify';
import type { Server } from './server';
import { activeUri, closeTabs, openTabUris, tabUri } from './tabs';
import { serveViews } from './view-files';

/** The readable views and rule pages, and the ways between a view and its original. */
export class Views implements vscode.Disposable {
  /** Originals whose view has opened by itself once, and must not again while they stay open. */
  private readonly offered = new Set<string>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      serveViews(server),
      vscode.workspace.registerTextDocumentContentProvider(RULE_SCHEME, {
        provideTextDocumentContent: ({ path }) => server.request('rule', { code: path.slice(1, -'.md'.length) }),
      }),
      server.onStatus(this.offer.bind(this)),
      vscode.window.tabGroups.onDidChangeTabs(() => {
        const tabs = openTabUris();
        for (const source of this.offered)
          if (!tabs.some((uri) => sourceOf(uri) === source)) this.offered.delete(source);
        this.offer(server.statuses.get(activeUri() ?? ''));
      }),
    );
  }

  async open(uri: string): Promise<void> {
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), { preview: false });
  }

  async closeAllOf(source: string): Promise<void> {
    await closeTabs((uri) => viewSpecOf(uri)?.source === source);
  }

  /** Opens the whole log, at the record that the cursor is on. */
  async openReadable(source: string): Promise<void> {
    const cursor = cursorIn(source);
    if (!cursor) return this.open(viewUri({ source }));
    const { range } = await this.server.request('original', cursor);
    await this.show(await this.server.request('locate', { source, span: toSpan(range), as: 'view' }), false);
  }

  async openFiltered(source: string, filter: Filter): Promise<void> {
    const { from, to } = viewSpecOf(activeUri() ?? '') ?? {};
    // Hiding verbose records narrows the section at hand. The other filters search the whole log.
    await this.open(viewUri({ source, filter, ...(filter.kind === 'no-verbose' && { from, to }) }));
  }

  async showOriginal(): Promise<void> {
    const source = viewSpecOf(vscode.window.activeTextEditor?.document.uri.toString() ?? '')?.source;
    const cursor = source && cursorIn(source);
    if (!cursor) return;
    if (this.server.statuses.get(source)?.isViewOnly)
      throw new Error(`the editor cannot show the text of ${sourceName(source)} other than in this view`);
    const location = await this.server.request('original', cursor);
    this.offered.add(location.uri);
    await this.show(location, false);
  }

  async reveal(source: string, span: Span, as?: 'section'): Promise<void> {
    // From a report, the log is the editor beside it.
    const beside = vscode.window.visibleTextEditors.find(
      ({ document }) => sourceOf(document.uri.toString()) === source,
    );
    const shownUri = sourceOf(activeUri() ?? '') === source ? activeUri() : beside?.document.uri.toString();
    await this.show(await this.server.request('locate', { source, span, activeUri: shownUri, as }), true);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show({ uri, range: { start, end } }: Location, preview: boolean): Promise<void> {
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const showsLog = ({ tabs }: vscode.TabGroup) =>
      tabs.some((tab) => sourceOf(tabUri(tab)?.toString() ?? '') === sourceOf(uri));
    const isOnPage = activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const viewColumn =
      [activeTabGroup, ...all].find(showsLog)?.viewColumn ?? (isOnPage ? vscode.ViewColumn.Beside : undefined);
    // Selecting a very long record would scroll to its end.
    const isShort = start.line === end.line && end.character < 160;
    const selection = new vscode.Range(
      start.line,
      start.character,
      start.line,
      isShort ? end.character : start.character,
    );
    // Unlike `showTextDocument`, this also opens a file that is too large for a document.
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), { selection, viewColumn, preview });
  }

  private offer(status: Status | undefined): void {
    if (!status?.needsView || status.source !== activeUri() || this.offered.has(status.source)) return;
    const { source, isViewOnly } = status;
    this.offered.add(source);
    const isWanted = vscode.workspace
      .getConfiguration('tensorrtLog')
      .get<boolean>('readableView.openAutomatically', true);
    if (!isWanted) return;
    if (isViewOnly) inBackground(this.replacePlaceholder(source));
    else if (!openTabUris().includes(viewUri({ source }))) inBackground(this.open(viewUri({ source })));
  }

  /** The original's tab shows nothing, so the view takes its place, each time that the file is opened. */
  private async replacePlaceholder(source: string): Promise<void> {
    await this.open(viewUri({ source }));
    await closeTabs((uri, { isPinned, isDirty }) => uri === source && !isPinned && !isDirty);
    if (!openTabUris().includes(source)) this.offered.delete(source);
  }
}
