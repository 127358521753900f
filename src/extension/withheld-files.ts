import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { HEAD_BYTES, looksBinary } from '../io/file-form';
import { readBytes } from '../io/read-bytes';
import { sniffFile } from '../io/sniff-file';
import type { Choices } from './choices';
import { inBackground } from './notify';
import { activeUri } from './tabs';

/** The editor hands no larger file to extensions. */
const LARGEST_DOCUMENT_BYTES = 50 * 1024 * 1024;

interface TabbedFile {
  state: 'examining' | 'ours' | 'other' | 'released';
  /** The size and the time of the file when it was examined. */
  stamp?: string;
}

/**
 * Finds the TensorRT logs that the editor gives no document for: those that are too large, and those that it takes for
 * binary. They fire no event of their own, so a tab is the only sign of one.
 */
export class WithheldFiles {
  private readonly files = new Map<string, TabbedFile>();

  constructor(
    private readonly choices: Choices,
    private readonly onFound: (source: string) => void,
  ) {}

  has(uri: string): boolean {
    return this.files.get(uri)?.state === 'ours';
  }

  /** Leaves a file alone until its tab has been closed, or `reconsider` is called. */
  release(uri: string): void {
    if (this.files.has(uri)) this.files.set(uri, { state: 'released' });
  }

  reconsider(uri: string): void {
    this.files.delete(uri);
  }

  follow(tabs: string[]): void {
    for (const uri of this.files.keys()) if (!tabs.includes(uri)) this.files.delete(uri);
    for (const uri of tabs.filter((tab) => tab.startsWith('file:'))) {
      const known = this.files.get(uri);
      // A file that was no log may have become one by the time the user comes back to it.
      if (!known || (known.state === 'other' && uri === activeUri())) inBackground(this.examine(uri, known?.stamp));
    }
  }

  private async examine(key: string, earlierStamp: string | undefined): Promise<void> {
    const file: TabbedFile = { state: 'examining' };
    this.files.set(key, file);
    const uri = vscode.Uri.parse(key);
    let isOurs = false;
    try {
      const info = await stat(uri.fsPath).catch(() => undefined);
      file.stamp = info && `${info.size} ${info.mtimeMs}`;
      if (info?.isFile() && file.stamp !== earlierStamp) isOurs = await this.isWithheldLog(uri, info.size);
    } finally {
      file.state = isOurs ? 'ours' : 'other';
    }
    if (this.has(key)) this.onFound(key);
  }

  private async isWithheldLog(uri: vscode.Uri, size: number): Promise<boolean> {
    const chosen = this.choices.get(uri);
    if (chosen === false) return false;
    const isWithheld = size > LARGEST_DOCUMENT_BYTES || looksBinary(await readBytes(uri.fsPath, 0, HEAD_BYTES));
    return isWithheld && (chosen ?? (await sniffFile(uri.fsPath)));
  }
}
