const TOKEN =
  /\\(?:[pPu]\{[^}]*\}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|k<\w+>|.)|\[(?:\\.|[^\\\]]){0,200}\]|\{\d+(?:,\d*)?\}|\((?:\?(?:<?[=!]|<\w+>|:))?|./gsu;
const QUANTIFIER = /^(?:[*+?]$|\{\d)/;
const LOOKAROUND = /^\(\?<?[=!]/;
const PLAIN = /^(?:[^\\[.^$(]|\\\W)$/u;

/**
 * Texts of which every match of a pattern holds one. The empty text stands for "anything". Looking for them rules most
 * patterns out far more cheaply than running them, and most are then never compiled.
 */
export function requiredLiterals({ source, ignoreCase }: RegExp): string[] {
  return ignoreCase ? [''] : readAlternatives(source.match(TOKEN)?.reverse() ?? []);
}

/** Takes tokens off the end of `stack`, up to and with the bracket that closes the group. */
function readAlternatives(stack: string[]): string[] {
  const literals = readSequence(stack);
  while (stack.pop() === '|') literals.push(...readSequence(stack));
  return literals;
}

/** Of all that a sequence requires, the choice whose shortest text is longest. */
function readSequence(stack: string[]): string[] {
  const choices: string[][] = [];
  let run = '';
  for (let token; (token = stack.at(-1)) && token !== '|' && token !== ')';) {
    stack.pop();
    const group = token.startsWith('(') ? readAlternatives(stack) : undefined;
    const isRequired = !QUANTIFIER.test(stack.at(-1) ?? '');
    if (isRequired && PLAIN.test(token) && !QUANTIFIER.test(token)) {
      run += token.replace(/^\\/, '');
      continue;
    }
    choices.push([run]);
    run = '';
    if (group && isRequired && !LOOKAROUND.test(token)) choices.push(group);
  }
  const shortest = (choice: string[]) => Math.min(...choice.map(({ length }) => length));
  return choices.reduce((best, choice) => (shortest(choice) > shortest(best) ? choice : best), [run]);
}

const SLOTS = 4096;

function slotAt(text: string, index: number): number {
  return ((text.charCodeAt(index) << 7) ^ (text.charCodeAt(index + 1) * 29) ^ text.charCodeAt(index + 2)) % SLOTS;
}

/** A literal, with the hashes of three characters at its start and at its end. */
export interface Literal {
  text: string;
  slots: [number, number] | undefined;
}

export function literalsOf(pattern: RegExp): Literal[] {
  return requiredLiterals(pattern).map((text) => ({
    text,
    slots: text.length < 3 ? undefined : [slotAt(text, 0), slotAt(text, text.length - 3)],
  }));
}

/** Answers for hundreds of literals after one pass over a text, in which it notes every three characters. */
export class LiteralIndex {
  private text = '';
  /** A slot holds the number of the last text that had it, so that nothing needs clearing. */
  private readonly slots = new Float64Array(SLOTS);
  private textNumber = 0;

  load(text: string): void {
    this.text = text;
    this.textNumber++;
    for (let index = 0; index + 2 < text.length; index++) this.slots[slotAt(text, index)] = this.textNumber;
  }

  holdsAny(literals: Literal[]): boolean {
    for (const { text, slots } of literals) {
      const mayHold = !slots || (this.slots[slots[0]] === this.textNumber && this.slots[slots[1]] === this.textNumber);
      if (mayHold && this.text.includes(text)) return true;
    }
    return false;
  }
}
