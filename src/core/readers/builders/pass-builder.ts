import type { Build } from '../../model/engine';
import type { Fusion } from '../../model/layer';
import type { Span } from '../../model/span';
import type { Budget } from './budget';
import { LayerTable } from './layer-table';
import { TacticTimer } from './tactic-timer';

/** Collects one `Build`: a pass of TensorRT's builder. */
export class PassBuilder {
  readonly table: LayerTable;
  readonly timer: TacticTimer;
  readonly fusions: Fusion[] = [];
  purpose: Build['purpose'] = 'engine';
  layerCount: number | undefined = undefined;
  finished: Span | undefined = undefined;
  seconds: number | undefined = undefined;
  activationBytes: number | undefined = undefined;
  weightBytes: number | undefined = undefined;
  scratchBytes: number | undefined = undefined;
  profileTotal: Build['profileTotal'] = undefined;

  constructor(
    private readonly span: Span,
    readonly index: number,
    budget: Budget,
  ) {
    this.table = new LayerTable(budget);
    this.timer = new TacticTimer(this.table, budget);
  }

  finish(): Build {
    const { declines, unfinishedLayer } = this.timer.finish();
    return {
      span: this.span,
      purpose: this.purpose,
      layers: this.table.layers,
      engineOrder: this.table.engineOrder,
      fusions: this.fusions,
      declines,
      layerCount: this.layerCount,
      layersReached: this.timer.layersReached,
      unfinishedLayer,
      finished: this.finished,
      seconds: this.seconds,
      activationBytes: this.activationBytes,
      weightBytes: this.weightBytes,
      scratchBytes: this.scratchBytes,
      profileTotal: this.profileTotal,
    };
  }
}
