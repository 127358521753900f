/** Unprefixed lines that belong to the warning or error before them. */
interface Continuation {
  /** Tested on the start of the record. */
  record?: RegExp;
  /** Tested on the record's last line. */
  lastLine?: RegExp;
  next?: RegExp;
}

const CONTINUATIONS: Continuation[] = [
  // The ONNX parser's dump of a node
  { record: /--- Begin node ---|\b(?:input|output): "/, next: /^(?:\w+: |\w+ \{$|\}$)/ },
  // `In function importConv:` and the like announce the next line
  { lastLine: /[A-Za-z)]:$/ },
  { lastLine: /^\[\d+\] Invalid Node - / },
  { lastLine: /to be true but got false$/ },
  { record: /^terminate called/, next: /^what\(\):/ },
  { record: /Unsupported operators listed below|cannot be compiled/, next: /^(?:- |Unsupported operators)/ },
  { next: /^(?:\)$|Try (?:de|in)creasing the workspace)/ },
];

export function continues(record: string, lastLine: string, next: string): boolean {
  return CONTINUATIONS.some(
    (rule) =>
      (rule.next?.test(next) ?? true) &&
      (rule.lastLine?.test(lastLine) ?? true) &&
      (rule.record?.test(record.slice(0, 400)) ?? true),
  );
}
