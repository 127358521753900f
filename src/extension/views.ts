import * as vscode from 'vscode';
import { toSpan } from '../core/features/ranges';
import type { Filter } from '../core/features/view-filters';
import type { Span } from '../core/model/span';
import { isWholeView, sourceName, sourceOf, viewSpecOf, viewUri } from '../protocol/view-uri';
import { cursorIn } from './cursor';
import type { Jumps } from './jumps';
import { inBackground } from './notify';
import type { OpenLog, OpenLogs } from './open-logs';
import type { Server } from './server';
import { activeUri, closeTabs, openTabUris } from './tabs';
import { serveViews } from './view-files';

/** The readable views, and the ways between a view and its original. */
export class Views implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly logs: OpenLogs,
    private readonly jumps: Jumps,
  ) {
    this.subscriptions = vscode.Disposable.from(serveViews(server), logs.onDidChange(this.offer.bind(this)));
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
    const location = await this.server.request('locate', { source, span: toSpan(range), as: 'view' });
    await this.jumps.to(location, { preview: false });
  }

  async openFiltered(source: string, filter: Filter): Promise<void> {
    const { from, to, compact } = viewSpecOf(activeUri() ?? '') ?? {};
    // Hiding verbose records narrows the section at hand. The other filters search the whole log.
    await this.open(viewUri({ source, filter, compact, ...(filter.kind === 'no-verbose' && { from, to }) }));
  }

  /** Puts the other form of the view at hand in its place, with the cursor on the same word. */
  async setCompact(source: string, isCompact: boolean): Promise<void> {
    if (!viewSpecOf(activeUri() ?? '')) await this.openReadable(source);
    const cursor = cursorIn(source);
    const spec = cursor && viewSpecOf(cursor.uri);
    if (!cursor || !spec || isCompact === (spec.compact === true)) return;
    const view = viewUri({ ...spec, compact: isCompact || undefined });
    await this.jumps.to(await this.server.request('counterpart', { ...cursor, view }), { preview: false });
    await closeTabs((uri, tab) => uri === cursor.uri && tab.group.isActive);
  }

  async showOriginal(): Promise<void> {
    const source = viewSpecOf(vscode.window.activeTextEditor?.document.uri.toString() ?? '')?.source;
    const [cursor, log] = source ? [cursorIn(source), this.logs.get(source)] : [];
    if (!cursor || !log) return;
    if (log.status?.isViewOnly)
      throw new Error(`the editor cannot show the text of ${sourceName(log.source)} other than in this view`);
    log.hasOfferedView = true;
    await this.jumps.to(await this.server.request('original', cursor), { preview: false });
  }

  async reveal(source: string, span: Span, as?: 'section', keepsFocus?: boolean): Promise<void> {
    // From a report, the log is the editor beside it.
    const beside = vscode.window.visibleTextEditors.find(
      ({ document }) => sourceOf(document.uri.toString()) === source,
    );
    const shownUri = sourceOf(activeUri() ?? '') === source ? activeUri() : beside?.document.uri.toString();
    await this.logs.jumpWithin(source, async () => {
      const location = await this.server.request('locate', { source, span, activeUri: shownUri, as });
      await this.jumps.to(location, { preview: true, keepsFocus });
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private offer(): void {
    const log = this.logs.current;
    if (!log?.status?.needsView || log.source !== activeUri() || log.hasOfferedView) return;
    log.hasOfferedView = true;
    const isWanted = vscode.workspace
      .getConfiguration('tensorrtLog')
      .get<boolean>('readableView.openAutomatically', true);
    if (!isWanted) return;
    const open = openTabUris().find((uri) => isWholeView(uri) && sourceOf(uri) === log.source);
    if (log.status.isViewOnly) inBackground(this.replacePlaceholder(log, open));
    else if (!open) inBackground(this.open(viewUri({ source: log.source })));
  }

  /** The original's tab shows nothing, so the view takes its place, each time that the file is opened. */
  private async replacePlaceholder(log: OpenLog, view = viewUri({ source: log.source })): Promise<void> {
    await this.open(view);
    await closeTabs((uri, { isPinned, isDirty }) => uri === log.source && !isPinned && !isDirty);
    log.hasOfferedView = openTabUris().includes(log.source);
  }
}
