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
  { record: /^Engine generation failed with backend strategy/, next: /^(?:Error message: |Skipping this backend)/ },
  { record: /^terminate called/, next: /^what\(\):/ },
  { record: /Unsupported operators listed below|cannot be compiled/, next: /^(?:- |Unsupported operators)/ },
  { next: /^(?:\)$|Try (?:de|in)creasing the workspace)/ },
];

/** What Python prints between an exception and the one that it led to. */
export const CHAINS_EXCEPTIONS = /^(?:During handling of the above|The above exception was|-- Process \d+ terminated)/;

export function continues(record: string, lastLine: string, next: string): boolean {
  return CONTINUATIONS.some(
    (rule) =>
      (rule.next?.test(next) ?? true) &&
      (rule.lastLine?.test(lastLine) ?? true) &&
      (rule.record?.test(record.slice(0, 400)) ?? true),
  );
}
