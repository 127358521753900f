import type { Connection } from 'vscode-languageserver';
import type { Logs } from './logs';
import type { InitializationOptions } from '../protocol/messages';

/** What the parts of the server share. */
export interface Session {
  connection: Connection;
  logs: Logs;
  options: InitializationOptions;
}
