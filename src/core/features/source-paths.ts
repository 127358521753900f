import type { Span } from '../model/span';
import type { Piece } from '../records/record';
import { spanIn } from './subject';

export interface PathMention {
  path: string;
  line: number;
  span: Span;
}

const PATH = /File "([^"]{1,1000}\.py)", line (\d+)| # (\S{1,1000}\.py):(\d+)/dg;

/** Python paths in a traceback's frames and in the names of Torch layers. */
export function pathsIn(piece: Piece): PathMention[] {
  if (!piece.whole.includes('.py')) return [];
  return [...piece.whole.matchAll(PATH)].map((match) => {
    const [start, end] = match.indices?.[1] ?? match.indices?.[3] ?? [0, 1];
    return {
      path: match[1] ?? match[3] ?? '',
      line: Number(match[2] ?? match[4]),
      span: spanIn(piece, { start, end }),
    };
  });
}

const segmentsOf = (path: string) => path.split(/[/\\]/).reverse();

/**
 * The file that shares the longest suffix with a path from another machine. A tie is no match, and neither is a file
 * name alone when the path leads into an installed package: the workspace's `module.py` is not PyTorch's.
 */
export function bestMatch(path: string, candidates: readonly string[], isLibrary: boolean): string | undefined {
  const wanted = segmentsOf(path);
  const scored = candidates
    .map((candidate) => {
      const segments = segmentsOf(candidate);
      const differs = wanted.findIndex((segment, index) => segment !== segments[index]);
      return { candidate, shared: differs < 0 ? wanted.length : differs };
    })
    .sort((a, b) => b.shared - a.shared);
  const [best, second] = scored;
  return best && best.shared >= (isLibrary ? 2 : 1) && best.shared !== second?.shared ? best.candidate : undefined;
}
