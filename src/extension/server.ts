import * as vscode from 'vscode';
import type { Status } from '../protocol/messages';
import type { Client, ParamsOf, RequestName, ResultOf } from './client';
import { inBackground } from './notify';

/** The extension's way to the language server, which is started only once a TensorRT log needs it. */
export class Server implements vscode.Disposable {
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  private readonly viewEmitter = new vscode.EventEmitter<vscode.Uri>();
  private readonly deathEmitter = new vscode.EventEmitter<void>();
  private readonly definitionEmitter = new vscode.EventEmitter<vscode.Location[]>();
  readonly onDied = this.deathEmitter.event;
  readonly onDefinitions = this.definitionEmitter.event;
  readonly onStatus = this.statusEmitter.event;
  readonly onViewChanged = this.viewEmitter.event;

  private client: Promise<Client> | undefined;
  private inUse: string[] = [];

  constructor(private readonly context: vscode.ExtensionContext) {}

  start(): Promise<Client> {
    // The client library is large, so it is not even loaded before this.
    this.client ??= import('./client').then(({ startClient }) =>
      startClient(this.context, {
        status: (status) => {
          this.statusEmitter.fire(status);
        },
        viewChanged: ({ uri }) => {
          this.viewEmitter.fire(vscode.Uri.parse(uri));
        },
        definitions: (locations) => {
          this.definitionEmitter.fire(locations);
        },
        started: () => {
          this.sendInUse();
        },
        died: () => {
          this.deathEmitter.fire();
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

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // One that has died has nothing left to stop.
    await client?.then((running) => running.stop()).catch(() => undefined);
  }

  dispose(): void {
    this.statusEmitter.dispose();
    this.viewEmitter.dispose();
    this.deathEmitter.dispose();
    this.definitionEmitter.dispose();
  }

  private sendInUse(): void {
    if (!this.client && this.inUse.length === 0) return;
    inBackground(this.start().then((client) => client.sendInUse(this.inUse)));
  }
}
