import * as vscode from 'vscode';

export function tabUri(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

export function activeUri(): string | undefined {
  return tabUri(vscode.window.tabGroups.activeTabGroup.activeTab)?.toString();
}

export function openTabUris(): string[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => tabUri(tab)?.toString() ?? []));
}

export async function closeTabs(isUnwanted: (uri: string, tab: vscode.Tab) => boolean): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const unwanted = tabs.filter((tab) => isUnwanted(tabUri(tab)?.toString() ?? '', tab));
  if (unwanted.length > 0) await vscode.window.tabGroups.close(unwanted, true);
}

export function documentOf(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
}
