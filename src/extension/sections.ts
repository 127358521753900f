import * as vscode from 'vscode';
import { SymbolKind, type DocumentSymbol } from 'vscode-languageserver-types';
import { plainLabel } from '../core/features/plain-text';
import { toSpan } from '../core/features/ranges';
import { sourceName } from '../protocol/view-uri';
import type { OpenLogs } from './open-logs';
import type { Server } from './server';

const ICONS = new Map<SymbolKind, string>([
  [SymbolKind.Package, 'play-circle'],
  [SymbolKind.Class, 'symbol-class'],
  [SymbolKind.Module, 'symbol-module'],
  [SymbolKind.Namespace, 'symbol-namespace'],
  [SymbolKind.Event, 'warning'],
]);

interface Section {
  source: string;
  symbol: DocumentSymbol;
  /** Stable while the log grows, so that what was expanded stays so. */
  id: string;
  isOnly: boolean;
}

/** The outline of a log that is too large for the editor's own, as a tree in the Explorer. */
export function showSections(server: Server, logs: OpenLogs): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const status = () => server.statuses.get(logs.current ?? '');
  const tree = vscode.window.createTreeView<Section>('tensorrtLog.sections', {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: itemFor,
      async getChildren(parent) {
        const source = parent?.source ?? (status()?.isLarge ? logs.current : undefined);
        if (!source) return [];
        const symbols = parent ? (parent.symbol.children ?? []) : await server.request('outline', { source });
        return symbols.map((symbol, index) => ({
          source,
          symbol,
          id: `${parent?.id ?? source}/${index}`,
          isOnly: !parent && symbols.length === 1,
        }));
      },
    },
  });

  let shown = status();
  const subscription = logs.onDidChange(() => {
    if (status() === shown) return;
    shown = status();
    tree.description = shown && sourceName(shown.source);
    changed.fire();
  });
  return vscode.Disposable.from(tree, changed, subscription);
}

function itemFor({ source, symbol, id, isOnly }: Section): vscode.TreeItem {
  const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
  return Object.assign(new vscode.TreeItem(plainLabel(symbol.name)), {
    id,
    description: symbol.detail,
    tooltip: [symbol.name, symbol.detail].filter(Boolean).join('\n'),
    iconPath: new vscode.ThemeIcon(ICONS.get(symbol.kind) ?? 'symbol-field'),
    collapsibleState: symbol.children?.length ? (isOnly ? Expanded : Collapsed) : None,
    // One record alone says little, so a problem opens with its surroundings.
    command: {
      title: 'Open',
      command: 'tensorrtLog.reveal',
      arguments: [source, toSpan(symbol.range), symbol.kind === SymbolKind.Event ? undefined : 'section'],
    },
  });
}
