import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../protocol/messages';

const KEY = 'tensorrtLog.choices';
const MOST_REMEMBERED = 500;

/** What the user has said about whether a file is a TensorRT log. That always wins over its content. */
export class Choices {
  /** The names of untitled editors are reused, so choices about them are not stored. */
  private readonly untitled = new Map<string, boolean>();

  constructor(private readonly state: vscode.Memento) {}

  get(uri: vscode.Uri): boolean | undefined {
    const key = uri.toString();
    const chosen = this.untitled.get(key) ?? this.stored()[key];
    if (chosen !== undefined) return chosen;
    const associated = associatedLanguage(uri);
    if (associated) return associated === LANGUAGE_ID;
    return vscode.workspace.getConfiguration('tensorrtLog', uri).get<boolean>('detect', true) ? undefined : false;
  }

  async set(uri: vscode.Uri, isTensorRT: boolean): Promise<void> {
    const key = uri.toString();
    if (uri.scheme === 'untitled') {
      this.untitled.set(key, isTensorRT);
      return;
    }
    const others = Object.entries(this.stored()).filter(([other]) => other !== key);
    await this.state.update(KEY, Object.fromEntries([...others.slice(1 - MOST_REMEMBERED), [key, isTensorRT]]));
  }

  closed(uri: vscode.Uri): void {
    this.untitled.delete(uri.toString());
  }

  private stored(): Partial<Record<string, boolean>> {
    return this.state.get(KEY, {});
  }
}

/** Setting a document's language would override `files.associations`, so they have to be matched here. */
function associatedLanguage(uri: vscode.Uri): string | undefined {
  const associations = vscode.workspace.getConfiguration('files', uri).get<Record<string, string>>('associations', {});
  const matches = Object.entries(associations).filter(([glob]) => {
    const paths = glob.includes('/') ? [uri.path, uri.path.slice(1)] : [uri.path.slice(uri.path.lastIndexOf('/') + 1)];
    return glob !== '' && paths.some((path) => picomatch.isMatch(path, glob, { nocase: true, dot: true }));
  });
  // As in the editor, the longest pattern wins.
  return matches.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}
