import * as vscode from 'vscode';
import { plainLabel } from '../core/features/plain-text';
import { renderPage } from '../io/pages';
import type { RunChoice } from '../protocol/messages';
import { sourceName } from '../protocol/view-uri';
import type { OpenLogs } from './open-logs';
import { PagePanel, type PanelContent } from './page-panel';
import { saveAs } from './dialogs';
import type { Server } from './server';

/** Opens and exports reports and comparisons. */
export class Pages {
  private readonly panels = new Map<string, PagePanel>();

  constructor(
    private readonly server: Server,
    private readonly logs: OpenLogs,
  ) {}

  async showReport(source: string, run?: number): Promise<void> {
    await this.show(source, this.reportOf(source), run);
  }

  async showComparison(before: RunChoice, after: RunChoice): Promise<void> {
    const content: PanelContent = {
      title: `${sourceName(before.source)} ↔ ${sourceName(after.source)}`,
      logUris: { before: before.source, after: after.source },
      load: () => this.server.request('compare', { before, after }),
    };
    await this.show(JSON.stringify([before, after]), content, after.run);
  }

  /** Exports the page that has the focus, or else the log's report. */
  async export(source: string, target?: vscode.Uri): Promise<void> {
    const content = [...this.panels.values()].find(({ panel }) => panel.active)?.content ?? this.reportOf(source);
    await saveAs(
      content.logUris.after,
      '.report.html',
      async () => renderPage(content.title, await content.load(undefined, true)),
      target,
    );
  }

  closeAllOf(source: string): void {
    for (const { content, panel } of this.panels.values())
      if (Object.values(content.logUris).includes(source)) panel.dispose();
  }

  /** The page about this log that has the focus, or else the log's report if that is open. */
  pageOf(source: string): PagePanel | undefined {
    const focused = [...this.panels.values()].find(
      ({ panel, content }) => panel.active && content.logUris.after === source,
    );
    return focused ?? this.panels.get(source);
  }

  /** The log's only run, or the one that the user picks. Undefined if the user cancels. */
  async chooseRun(source: string, placeHolder: string, except?: number): Promise<RunChoice | undefined> {
    const runs = await this.server.request('runs', { source });
    const items = runs
      .map(({ title, verdict }, run) => ({
        label: plainLabel(`${run + 1}. ${title}`),
        description: plainLabel(verdict),
        run,
      }))
      .filter(({ run }) => run !== except);
    if (items.length === 0) throw new Error(`${sourceName(source)} holds only one run`);
    const item = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder });
    return item && { source, run: item.run };
  }

  private reportOf(source: string): PanelContent {
    return {
      title: `Report: ${sourceName(source)}`,
      logUris: { before: source, after: source },
      load: (run, whole) => this.server.request('report', { source, run, whole }),
    };
  }

  private async show(key: string, content: PanelContent, run?: number): Promise<void> {
    const open = this.panels.get(key);
    if (open) {
      open.panel.reveal();
      return open.select(run);
    }
    // A log with nothing to show gets a message, not an empty panel.
    await this.server.request('runs', { source: content.logUris.after });
    const page = new PagePanel(content, run, this.server, this.logs);
    this.panels.set(key, page);
    page.panel.onDidDispose(() => this.panels.delete(key));
  }
}
