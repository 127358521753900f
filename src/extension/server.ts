import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { method, type Notifications, type Requests, type Status } from '../protocol/messages';
import { inBackground } from './notify';

/** The extension's way to the language server, which is started only once a TensorRT log needs it. */
export class Server implements vscode.Disposable {
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  private readonly viewEmitter = new vscode.EventEmitter<vscode.Uri>();
  readonly onStatus = this.statusEmitter.event;
  readonly onViewChanged = this.viewEmitter.event;
  readonly statuses = new Map<string, Status>();

  private client: Promise<LanguageClient> | undefined;
  private inUse: string[] = [];

  constructor(private readonly context: vscode.ExtensionContext) {}

  start(): Promise<LanguageClient> {
    // The client library is large, so it is not even loaded before this.
    this.client ??= import('./client').then(({ startClient }) =>
      startClient(this.context, {
        status: (status) => {
          this.publish(status);
        },
        viewChanged: ({ uri }) => {
          this.viewEmitter.fire(vscode.Uri.parse(uri));
        },
        started: () => {
          this.sendInUse();
        },
        died: () => {
          for (const status of this.statuses.values())
            this.publish({ ...status, outcome: 'cancelled', text: 'The analysis stopped unexpectedly' });
        },
      }),
    );
    return this.client;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async request<Name extends keyof Requests>(
    name: Name,
    params: Parameters<Requests[Name]>[0],
  ): Promise<ReturnType<Requests[Name]>> {
    return (await this.start()).sendRequest(method(name), params);
  }

  setInUse(uris: string[]): void {
    if (JSON.stringify(uris) === JSON.stringify(this.inUse)) return;
    this.inUse = uris;
    this.sendInUse();
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // One that has died has nothing left to stop.
    await client?.then((running) => running.dispose()).catch(() => undefined);
  }

  dispose(): void {
    this.statusEmitter.dispose();
    this.viewEmitter.dispose();
  }

  private publish(status: Status): void {
    this.statuses.set(status.source, status);
    this.statusEmitter.fire(status);
  }

  private sendInUse(): void {
    if (!this.client && this.inUse.length === 0) return;
    inBackground(
      this.start().then((client) =>
        client.sendNotification(method('inUse'), { uris: this.inUse } satisfies Notifications['inUse']),
      ),
    );
  }
}
