import { createBuild, type Build, type Network } from '../model/build';
import { createLayer, type Layer, type SourceNode } from '../model/layer';
import { LIMITS } from '../model/limits';
import { createRun, FRONT_END_NAMES, type FrontEnd, type Phase, type PhaseKind, type Run } from '../model/run';
import { copySpan, type Span } from '../model/span';
import type { LogRecord } from '../records/record';
import { detach, type Interner } from './interner';
import { createCursor, type Cursor, type State } from './state';

const FRONT_END_RANKS = new Map(Object.keys(FRONT_END_NAMES).map((frontEnd, rank) => [frontEnd, rank]));
const NOWHERE: Span = { line: 0, column: 0, endLine: 0, endColumn: 0 };

/** The readers' handle on the state: the record at hand, and the run, phase and build that it belongs to. */
export class Reading {
  record: LogRecord = { ...NOWHERE, kind: 'message', prefix: undefined, text: '', joined: false, coloured: false };
  cursor: Cursor;
  run: Run;
  phase: Phase | undefined;

  constructor(
    readonly state: State,
    private readonly interner: Interner,
  ) {
    this.cursor = state.cursor;
    this.run = state.log.runs.at(-1) ?? this.beginRun();
    this.phase = this.run.phases.at(-1);
  }

  span(): Span {
    return copySpan(this.record);
  }

  intern(text: string): string {
    return this.interner.intern(text);
  }

  beginRun(): Run {
    const { runs, omitted } = this.state.log;
    // Warnings before the first sign of TensorRT are not lost: they go to the run that follows them.
    const preamble = runs.at(-1)?.hasTensorRT === false ? runs.pop() : undefined;
    if (runs.length >= LIMITS.runs) {
      runs.pop();
      omitted.runs++;
    }
    this.run = createRun(this.span());
    if (preamble) this.run.sightings = preamble.sightings;
    this.cursor = this.state.cursor = createCursor();
    this.phase = undefined;
    runs.push(this.run);
    return this.run;
  }

  /** Notes a sign that TensorRT takes part, through this front end or a more telling one. */
  seeFrontEnd(frontEnd: FrontEnd): void {
    const { run } = this;
    if (!run.hasTensorRT && run.phases.length === 0 && run.sightings.length === 0) {
      run.span = this.span();
      run.firstRecord = this.span();
    }
    run.hasTensorRT = true;
    const isMoreTelling = (FRONT_END_RANKS.get(frontEnd) ?? 0) > (FRONT_END_RANKS.get(run.frontEnd) ?? 0);
    if (isMoreTelling && !run.openingBanner) run.frontEnd = frontEnd;
  }

  enter(kind: PhaseKind): void {
    const isBuilding = kind === 'tactics' || kind === 'optimisation';
    if (isBuilding && (this.currentBuild?.finished ?? !this.currentBuild)) this.beginBuild();
    const { phase, cursor, run } = this;
    const profile = kind === 'tactics' ? cursor.profile : 0;
    const isSameBuild = !isBuilding || phase?.build === cursor.build;
    if (phase?.kind === kind && phase.shapeRange === profile && isSameBuild) return;
    if (this.isFull(run.phases, LIMITS.phasesPerRun)) return;

    const { time } = cursor;
    this.phase = { kind, span: this.span(), build: cursor.build, shapeRange: profile, startTime: time, endTime: time };
    run.phases.push(this.phase);
  }

  /** Whether a list has no room for the record at hand, which then counts as left out. */
  isFull(list: readonly unknown[], limit: number): boolean {
    if (list.length < limit) return false;
    this.state.log.omitted.records++;
    return true;
  }

  /** Forgets the current phase, which turned out to be part of the one before it. */
  dropPhase(): void {
    this.run.phases.pop();
    this.phase = this.run.phases.at(-1);
  }

  get currentBuild(): Build | undefined {
    return this.cursor.build === undefined ? undefined : this.run.builds[this.cursor.build];
  }

  get build(): Build {
    return this.currentBuild ?? this.beginBuild();
  }

  beginBuild(): Build {
    const { run, cursor } = this;
    const build = createBuild(this.span(), run.networks.length > 0 ? run.networks.length - 1 : undefined);
    cursor.build = run.builds.push(build) - 1;
    cursor.networkIsBuilt = true;
    cursor.profile = 0;
    cursor.inTrial = cursor.inAttempt = false;
    cursor.rowCounts = new Map();
    return build;
  }

  /** The network being imported. Importing after a build begins another. */
  get network(): Network {
    return (this.cursor.networkIsBuilt ? undefined : this.run.networks.at(-1)) ?? this.beginNetwork();
  }

  beginNetwork(): Network {
    const network: Network = { nodes: [], nodeIndex: new Map() };
    this.run.networks.push(network);
    this.cursor.networkIsBuilt = false;
    this.cursor.build = undefined;
    return network;
  }

  /** The first node of a name stands: graph dumps list each node again. */
  addNode(name: string, operator: string): SourceNode | undefined {
    const { nodes, nodeIndex } = this.network;
    if (nodeIndex.has(name) || !this.hasRoomForLayer()) return undefined;
    const node = {
      name: detach(name),
      operator: this.intern(operator),
      span: this.span(),
      inputs: '',
      outputs: '',
    };
    nodeIndex.set(node.name, nodes.push(node) - 1);
    return node;
  }

  /** The index of the layer of this name in the current build, which gains it if need be. */
  layerIndex(name: string, key = name): number | undefined {
    const { layers, layerIndex } = this.build;
    let index = layerIndex.get(key);
    if (index === undefined && this.hasRoomForLayer()) {
      index = layers.push(createLayer(this.intern(name), this.span())) - 1;
      layerIndex.set(this.intern(key), index);
    }
    return index;
  }

  layer(name: string): Layer | undefined {
    const index = this.layerIndex(name);
    return index === undefined ? undefined : this.build.layers[index];
  }

  /** Begins a list of layers, in which one name may stand for several layers. */
  beginList(): void {
    this.cursor.rowCounts = new Map();
  }

  /** The layer for a row of the current list: the second row of a name gets the second layer of that name. */
  listedLayer(name: string, isInEngine: boolean): Layer | undefined {
    const { build, cursor } = this;
    const earlier = cursor.rowCounts.get(name) ?? 0;
    const index = this.layerIndex(name, earlier > 0 ? `${name}\0${earlier}` : name);
    const layer = build.layers[index ?? -1];
    if (index === undefined || !layer) return undefined;
    cursor.rowCounts.set(layer.name, earlier + 1);
    if (isInEngine && !layer.compiled && !layer.profile) build.engineOrder.push(index);
    return layer;
  }

  get timedLayer(): Layer | undefined {
    const build = this.currentBuild;
    return build?.timingLayer === undefined ? undefined : build.layers[build.timingLayer];
  }

  /** Work goes on, so an error before this may not have been fatal. */
  progress(): void {
    this.run.lastProgress = { line: this.record.line, column: this.record.column };
  }

  /** No error before this was fatal. */
  recover(): void {
    this.progress();
    this.run.lastRecovery = { line: this.record.line, column: this.record.column };
  }

  /** Work was completed. A calibration engine does not count: it is only a means. */
  succeed(): void {
    this.recover();
    if (this.currentBuild?.purpose !== 'calibration') this.run.lastSuccess = this.span();
  }

  private hasRoomForLayer(): boolean {
    const hasRoom = this.state.layerTotal < LIMITS.layers;
    if (hasRoom) this.state.layerTotal++;
    else this.state.log.omitted.layers++;
    return hasRoom;
  }
}
