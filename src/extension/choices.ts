import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../protocol/messages';
import { associatedLanguage } from './languages';

const KEY = 'tensorrtLog.choices';
const MOST_REMEMBERED = 500;
const SETTINGS = ['tensorrtLog.detect', 'files.associations'];

/** What the user has said about whether a file is a TensorRT log. That always wins over its content. */
export class Choices implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChange = this.emitter.event;
  /** The names of untitled editors are reused, so choices about them are not stored. */
  private readonly untitled = new Map<string, boolean>();
  private readonly subscription = vscode.workspace.onDidChangeConfiguration((event) => {
    if (SETTINGS.some((setting) => event.affectsConfiguration(setting))) this.emitter.fire();
  });

  constructor(private readonly state: vscode.Memento) {}

  /** What the user has said of this very file. */
  chosen(uri: vscode.Uri): boolean | undefined {
    const key = uri.toString();
    return this.untitled.get(key) ?? this.stored()[key];
  }

  /** That, or else what the settings say. Undefined leaves it to the content. */
  get(uri: vscode.Uri): boolean | undefined {
    const chosen = this.chosen(uri);
    if (chosen !== undefined) return chosen;
    // Setting a document's language would override an association.
    const associated = associatedLanguage(uri);
    if (associated) return associated === LANGUAGE_ID;
    return vscode.workspace.getConfiguration('tensorrtLog', uri).get<boolean>('detect', true) ? undefined : false;
  }

  async set(uri: vscode.Uri, isTensorRT: boolean): Promise<void> {
    const key = uri.toString();
    if (uri.scheme === 'untitled') {
      this.untitled.set(key, isTensorRT);
    } else {
      const others = Object.entries(this.stored()).filter(([other]) => other !== key);
      await this.state.update(KEY, Object.fromEntries([...others.slice(1 - MOST_REMEMBERED), [key, isTensorRT]]));
    }
    this.emitter.fire();
  }

  closed(uri: vscode.Uri): void {
    this.untitled.delete(uri.toString());
  }

  dispose(): void {
    this.subscription.dispose();
    this.emitter.dispose();
  }

  private stored(): Partial<Record<string, boolean>> {
    return this.state.get(KEY, {});
  }
}
