export type PrivateKind = 'user' | 'host' | 'secret';

/** A stretch of a text that must not be shared. */
export interface PrivateText {
  readonly kind: PrivateKind;
  readonly text: string;
  readonly index: number;
}

/** Names that are known to be private, and secrets that a log has given away. */
export interface Identity {
  readonly users: readonly string[];
  readonly hosts: readonly string[];
  readonly secrets?: readonly string[];
  /** Whether there were more than these. */
  readonly isPartial?: boolean;
}

/** No pattern that finds private text looks further than this from where it begins. */
export const REACH = 8 * 1024;

/** What a named group captured, and where. Its pattern needs the `d` flag. */
export function captured(match: RegExpMatchArray, group: string, kind: PrivateKind): PrivateText[] {
  const [text, index] = [match.groups?.[group], match.indices?.groups?.[group]?.[0]];
  return text && index !== undefined ? [{ kind, text, index }] : [];
}
