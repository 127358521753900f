import { PLAIN_LAYOUT, type Layout } from '../model/layout';
import type { Position } from '../model/span';
import { JsonUnquoter } from './json-unquoter';
import type { LineSink } from './line';
import { LineCutter } from './line-cutter';
import type { PieceSink } from './record';
import { Restorer, type RestoredSink } from './restorer';
import { Scanner } from './scanner';

/** Turns text into pieces: rows of the file → lines out of JSON → lines as printed, with their wrappers → pieces. */
export class PieceReader {
  private readonly cutter: LineCutter;
  private readonly unquoter = new JsonUnquoter();
  private readonly restorer: Restorer;
  private readonly scanner = new Scanner();

  /** To read a part of a log again, give where that begins and what is known of the log. */
  constructor(start: Position = { line: 0, column: 0 }, layout: Layout = PLAIN_LAYOUT, findsSeries = false) {
    this.cutter = new LineCutter(start, findsSeries);
    this.restorer = new Restorer(layout);
  }

  /** Where the text pushed so far ends. */
  get end(): Position {
    return this.cutter.end;
  }

  get layout(): Layout {
    return { ...this.restorer.layout, isNotebook: this.unquoter.isNotebook };
  }

  push(chunk: string, sink: PieceSink): void {
    this.cutter.push(chunk, this.stagesTo(sink).unquote);
  }

  /** Gives the pieces that are held back, as if the text ended here. To read on after this, call it on a fork. */
  finish(sink: PieceSink): void {
    const { unquote, restore, scan } = this.stagesTo(sink);
    this.cutter.finish(unquote);
    this.unquoter.finish(restore);
    this.restorer.finish(scan);
    this.scanner.finish(sink);
  }

  private stagesTo(sink: PieceSink) {
    const scan: RestoredSink = (line, wrapping) => this.scanner.push(line, wrapping, sink);
    const restore: LineSink = (line) => this.restorer.push(line, scan);
    const unquote: LineSink = (line) => this.unquoter.push(line, restore);
    return { unquote, restore, scan };
  }
}
