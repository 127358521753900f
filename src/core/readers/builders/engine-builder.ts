import type { Calibration, Engine } from '../../model/engine';
import { copySpan, spanning, type Span } from '../../model/span';
import type { Budget } from './budget';
import { NetworkBuilder } from './network-builder';
import { PassBuilder } from './pass-builder';

/** No build has nearly so many calibration helpers and backend strategies. */
const MOST_PASSES = 100;

/** Collects one engine: its import, and each pass that the builder makes for it. */
export class EngineBuilder {
  readonly network: NetworkBuilder;
  name: string | undefined = undefined;
  calibration: Calibration | undefined = undefined;
  timingCache: Engine['timingCache'] = undefined;
  built: Engine['built'] = undefined;
  /** The size of its plan as printed, once it has been loaded. */
  loadedSize: string | undefined = undefined;
  /** Whether an error stopped the work on it. Work that follows is on another engine. */
  isStopped = false;
  /** Whether the log says that it exists. */
  isReady = false;

  private readonly passes: PassBuilder[] = [];
  private open: PassBuilder | undefined = undefined;
  /** The pass whose backend strategy is winning, while the builder compares them. */
  private best: PassBuilder | undefined = undefined;

  constructor(
    private readonly start: Span,
    readonly index: number,
    readonly origin: Engine['origin'],
    private readonly budget: Budget,
  ) {
    this.network = new NetworkBuilder(budget);
  }

  get pass(): PassBuilder | undefined {
    return this.open;
  }

  /** Whether a further pass of the builder would still be for this engine. */
  get takesAnotherPass(): boolean {
    const isWanted = !this.isReady || this.best !== undefined;
    return isWanted && !this.isStopped && this.origin === 'built' && this.passes.length < MOST_PASSES;
  }

  beginPass(record: Span): PassBuilder {
    this.open?.timer.stop();
    this.open = new PassBuilder(copySpan(record), this.passes.length, this.budget);
    this.passes.push(this.open);
    return this.open;
  }

  /** TensorRT 10 may make one pass for each backend strategy, and keeps the one that it expects to be fastest. */
  rateStrategy(isBest: boolean): void {
    const loser = isBest ? this.best : this.open;
    if (loser) loser.purpose = 'discarded';
    if (isBest) this.best = this.open;
    else this.open = this.best ?? this.open;
  }

  endStrategies(): void {
    this.best = undefined;
  }

  finish(last: Span): Engine {
    return {
      span: spanning(this.start, last),
      name: this.name,
      origin: this.origin,
      network: this.network.finish(),
      builds: this.passes.map((pass) => pass.finish()),
      calibration: this.calibration,
      timingCache: this.timingCache,
      built: this.built,
    };
  }
}
