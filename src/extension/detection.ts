import * as vscode from 'vscode';
import { SNIFF_LENGTH } from '../core/records/signatures';
import { isTensorRTLog } from '../core/rules/sniffer';
import { LANGUAGE_ID } from '../protocol/messages';
import type { Choices } from './choices';
import { inBackground } from './notify';

const CANDIDATE_LANGUAGES = ['log', 'plaintext'];
/** Other schemes are output channels, input boxes and the like. */
const CANDIDATE_SCHEMES = ['file', 'untitled', 'git', 'vscode-remote', 'vscode-vfs'];
const SNIFF_DELAY_MS = 200;

/** Gives our language to documents that hold TensorRT output. */
export class Detection implements vscode.Disposable {
  private readonly switching = new Set<string>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly languages = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly choices: Choices) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument(this.opened.bind(this)),
      vscode.workspace.onDidCloseTextDocument(this.closed.bind(this)),
      vscode.workspace.onDidChangeTextDocument(this.changed.bind(this)),
    );
    for (const document of vscode.workspace.textDocuments) this.opened(document);
  }

  async choose(document: vscode.TextDocument, isTensorRT: boolean): Promise<void> {
    await this.choices.set(document.uri, isTensorRT);
    await this.switchTo(document, isTensorRT ? LANGUAGE_ID : /\.log$/i.test(document.uri.path) ? 'log' : 'plaintext');
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private opened(document: vscode.TextDocument): void {
    const key = document.uri.toString();
    const earlier = this.languages.get(key);
    this.languages.set(key, document.languageId);
    if (this.switching.has(key)) return;
    const isUsersPick = earlier !== undefined && (earlier === LANGUAGE_ID) !== (document.languageId === LANGUAGE_ID);
    if (isUsersPick) inBackground(this.choices.set(document.uri, document.languageId === LANGUAGE_ID));
    else this.sniff(document);
  }

  /** A switch of language fires close and then open too, but leaves `isClosed` false. */
  private closed(document: vscode.TextDocument): void {
    if (!document.isClosed) return;
    this.languages.delete(document.uri.toString());
    this.choices.closed(document.uri);
  }

  private changed({ document }: vscode.TextDocumentChangeEvent): void {
    const key = document.uri.toString();
    if (!isCandidate(document) || this.timers.has(key)) return;
    const timer = setTimeout(() => {
      this.timers.delete(key);
      if (!document.isClosed) this.sniff(document);
    }, SNIFF_DELAY_MS);
    this.timers.set(key, timer);
  }

  private sniff(document: vscode.TextDocument): void {
    if (document.languageId === LANGUAGE_ID || !CANDIDATE_SCHEMES.includes(document.uri.scheme)) return;
    const isTensorRT = this.choices.get(document.uri) ?? (isCandidate(document) && holdsTensorRT(document));
    if (isTensorRT) inBackground(this.switchTo(document, LANGUAGE_ID));
  }

  private async switchTo(document: vscode.TextDocument, language: string): Promise<void> {
    const key = document.uri.toString();
    this.switching.add(key);
    try {
      await vscode.languages.setTextDocumentLanguage(document, language);
    } finally {
      this.switching.delete(key);
    }
  }
}

function isCandidate({ languageId, uri }: vscode.TextDocument): boolean {
  return CANDIDATE_LANGUAGES.includes(languageId) && CANDIDATE_SCHEMES.includes(uri.scheme);
}

/** Reads a bounded head and tail, however long the document is. */
function holdsTensorRT(document: vscode.TextDocument): boolean {
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  const slice = (from: number) =>
    document.getText(new vscode.Range(document.positionAt(from), document.positionAt(from + SNIFF_LENGTH)));
  return isTensorRTLog(slice(0), length > SNIFF_LENGTH ? slice(length - SNIFF_LENGTH) : '');
}
