import * as vscode from 'vscode';
import type { Location } from 'vscode-languageserver-types';
import { sourceOf } from '../protocol/view-uri';
import { inBackground } from './notify';
import { tabUri } from './tabs';

/** Past this column, a place and the start of its line are unlikely to fit on one screen. */
const NEAR_START = 160;
/** In a longer line, which may fill the screen, only the first characters of the place are marked. */
const LONG_LINE = 2000;
const MARKED_LENGTH = 60;

export interface JumpOptions {
  preview: boolean;
  /** For a jump from a list, whose user goes on with the keyboard. */
  keepsFocus?: boolean;
}

/** Shows places in logs. A jump never selects text, which the next key would replace, but marks the line. */
export class Jumps implements vscode.Disposable {
  private readonly lineMark = createMark({ isWholeLine: true, borderWidth: '1px 0' });
  private readonly stretchMark = createMark({ borderWidth: '1px' });
  private marked: { editor: vscode.TextEditor; position: vscode.Position } | undefined;
  /** Where Go to Definition would lead. The editor makes that jump itself. */
  private definitions: vscode.Location[] = [];
  private readonly subscription = vscode.window.onDidChangeTextEditorSelection(this.selectionChanged.bind(this));

  async to({ uri, range: { start } }: Location, { preview, keepsFocus }: JumpOptions): Promise<void> {
    const position = new vscode.Position(start.line, start.character);
    const selection = new vscode.Range(position, position);
    const options = { selection, viewColumn: columnFor(uri), preview, preserveFocus: keepsFocus };
    // Unlike `showTextDocument`, this also opens a file that is too large for a document.
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), options);
    const editors = vscode.window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri);
    const editor = editors.find(({ viewColumn }) => viewColumn === options.viewColumn) ?? editors[0];
    if (!editor) return;
    await this.arrive(editor, position);
  }

  expect(definitions: vscode.Location[]): void {
    this.definitions = definitions;
  }

  dispose(): void {
    this.subscription.dispose();
    this.lineMark.dispose();
    this.stretchMark.dispose();
  }

  private async arrive(editor: vscode.TextEditor, position: vscode.Position): Promise<void> {
    await wrapIfUnrendered(editor, position);
    const from = position.character <= NEAR_START ? position.with({ character: 0 }) : position;
    editor.revealRange(new vscode.Range(from, position), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.clearMark();
    const isLong = editor.document.lineAt(position).text.length > LONG_LINE;
    const stretch = new vscode.Range(position, position.translate(0, MARKED_LENGTH));
    editor.setDecorations(isLong ? this.stretchMark : this.lineMark, [stretch]);
    this.marked = { editor, position };
  }

  private clearMark(): void {
    for (const mark of [this.lineMark, this.stretchMark]) this.marked?.editor.setDecorations(mark, []);
    this.marked = undefined;
  }

  private selectionChanged({ textEditor: editor }: vscode.TextEditorSelectionChangeEvent): void {
    const position = editor.selection.active;
    const isHere = ({ uri, range }: vscode.Location) =>
      uri.toString() === editor.document.uri.toString() && range.start.isEqual(position);
    if (this.definitions.some(isHere)) {
      this.definitions = [];
      inBackground(this.arrive(editor, position));
    } else if (this.marked?.editor === editor && !this.marked.position.isEqual(position)) {
      this.clearMark();
    }
  }
}

function createMark(shape: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new vscode.ThemeColor('focusBorder'),
    borderStyle: 'solid',
    ...shape,
  });
}

/** The group that shows the log already. A page is never covered by the log that it leads to. */
function columnFor(uri: string): vscode.ViewColumn | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const showsPage = ({ activeTab }: vscode.TabGroup) => activeTab?.input instanceof vscode.TabInputWebview;
  const showsLog = ({ tabs }: vscode.TabGroup) =>
    tabs.some((tab) => sourceOf(tabUri(tab)?.toString() ?? '') === sourceOf(uri));
  if (!showsPage(activeTabGroup)) return [activeTabGroup, ...all].find(showsLog)?.viewColumn;
  const others = all.filter(({ viewColumn }) => viewColumn !== activeTabGroup.viewColumn);
  const group = others.find(showsLog) ?? others.find((other) => !showsPage(other));
  return group?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** The editor draws only the first 10,000 columns of a line, unless it wraps the line. */
async function wrapIfUnrendered(editor: vscode.TextEditor, position: vscode.Position): Promise<void> {
  const { document } = editor;
  const rendered = vscode.workspace.getConfiguration('editor', document).get<number>('stopRenderingLineAfter', 10_000);
  if (rendered < 0 || position.character < rendered || editor !== vscode.window.activeTextEditor) return;
  // A move to the end of the visual row stops short of the line's end only if the line is wrapped.
  const { start, end } = document.lineAt(position).range;
  editor.selection = new vscode.Selection(start, start);
  await vscode.commands.executeCommand('cursorMove', { to: 'wrappedLineEnd' });
  if (editor.selection.active.isEqual(end)) await vscode.commands.executeCommand('editor.action.toggleWordWrap');
  editor.selection = new vscode.Selection(position, position);
}
