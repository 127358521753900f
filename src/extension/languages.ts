import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../protocol/messages';

// The editor does not say which language it would give a file, so its rules are followed here.

interface Manifest {
  contributes?: { languages?: { id: string; extensions?: string[] }[] };
}

/** The language that `files.associations` gives a file. */
export function associatedLanguage(uri: vscode.Uri): string | undefined {
  const associations = vscode.workspace.getConfiguration('files', uri).get<Record<string, string>>('associations', {});
  const matches = Object.entries(associations).filter(([glob]) => {
    const paths = glob.includes('/') ? [uri.path, uri.path.slice(1)] : [uri.path.slice(uri.path.lastIndexOf('/') + 1)];
    return glob !== '' && paths.some((path) => picomatch.isMatch(path, glob, { nocase: true, dot: true }));
  });
  // As in the editor, the longest pattern wins.
  return matches.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}

/** The language that a file would have without this extension. */
export function usualLanguage(uri: vscode.Uri): string {
  const path = uri.path.toLowerCase().replace(/\.trtlog$/, '.log');
  const byExtension = vscode.extensions.all
    .flatMap(({ packageJSON }) => (packageJSON as Manifest).contributes?.languages ?? [])
    .find(({ extensions = [] }) => extensions.some((extension) => path.endsWith(extension)));
  return [associatedLanguage(uri), byExtension?.id].find((id) => id !== undefined && id !== LANGUAGE_ID) ?? 'plaintext';
}
