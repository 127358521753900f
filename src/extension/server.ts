import * as vscode from 'vscode';
import type { Status } from '../protocol/messages';
import type { Client, ParamsOf, RequestName, ResultOf } from './client';
import { inBackground } from './notify';

/** The extension's way to the language server, which is started only once a TensorRT log needs it. */
export class Server implements vscode.Disposable {
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  private readonly viewEmitter = new vscode.EventEmitter<vscode.Uri>();
  private readonly forgetEmitter = new vscode.EventEmitter<void>();
  readonly onStatusForgotten = this.forgetEmitter.event;
  readonly onStatus = this.statusEmitter.event;
  readonly onViewChanged = this.viewEmitter.event;
  readonly statuses = new Map<string, Status>();

  private client: Promise<Client> | undefined;
  private inUse: string[] = [];

  constructor(private readonly context: vscode.ExtensionContext) {}

  start(): Promise<Client> {
    // The client library is large, so it is not even loaded before this.
    this.client ??= import('./client').then(({ startClient }) =>
      startClient(this.context, {
        status: (status) => {
          this.publish(status);
        },
        viewChanged: ({ uri }) => {
          this.viewEmitter.fire(vscode.Uri.parse(uri));
        },
        dropped: ({ source }) => {
          // Why a log was not read stays on show.
          if (this.statuses.get(source)?.outcome !== 'cancelled') this.forget(source);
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

  async request<Name extends RequestName>(name: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
    return (await this.start()).request(name, params);
  }

  setInUse(uris: string[]): void {
    if (JSON.stringify(uris) === JSON.stringify(this.inUse)) return;
    this.inUse = uris;
    this.sendInUse();
  }

  forget(source: string): void {
    if (this.statuses.delete(source)) this.forgetEmitter.fire();
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // One that has died has nothing left to stop.
    await client?.then((running) => running.stop()).catch(() => undefined);
  }

  dispose(): void {
    this.statusEmitter.dispose();
    this.viewEmitter.dispose();
    this.forgetEmitter.dispose();
  }

  private publish(status: Status): void {
    this.statuses.set(status.source, status);
    this.statusEmitter.fire(status);
  }

  private sendInUse(): void {
    if (!this.client && this.inUse.length === 0) return;
    inBackground(this.start().then((client) => client.sendInUse(this.inUse)));
  }
}
