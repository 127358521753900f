import { comparePositions, type Span } from '../model/span';
import type { Piece } from '../records/record';
import { mentionsIn } from './mentions';
import type { Scope } from './scope';
import { spanIn } from './subject';

/** Where a jump to a record should land: on the name of the layer or node that it is about, so that the way back is open. */
export function landingIn(scope: Scope, piece: Piece, span: Span): Span {
  const name = subjectNameOf(scope, span);
  const [mention] = name === undefined ? [] : mentionsIn(piece.whole, name, 'layer');
  return mention ? spanIn(piece, mention) : span;
}

function subjectNameOf({ diagnosis, engine, network }: Scope, span: Span): string | undefined {
  const isHere = (other: Span | undefined) => other !== undefined && comparePositions(other, span) === 0;
  // An error is read from its start, whatever layer it names.
  if (diagnosis.problems.some((problem) => problem.severity === 'error' && isHere(problem.span))) return undefined;
  const layer = engine?.builds
    .flatMap((build) => build.layers)
    .find((one) => [one.compiled?.span, one.profile?.span, one.placement?.span, one.timing, one.span].some(isHere));
  return (layer ?? network?.nodes.find((node) => isHere(node.span)))?.name;
}
