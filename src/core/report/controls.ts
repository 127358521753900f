/** Control codes but for tab and line feed, and the marks that reorder text. */
const CONTROLS = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;
/** JSON escapes the first range of control codes by itself. `##[` begins a command to a CI runner, even in mid-line. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\p{Cf}]|#(?=(?:vso)?\[)/giu;

/** Keeps a log from driving a terminal, and from changing how the text around it reads. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, '\ufffd');
}

/** A value as JSON, with no control in any of its strings. */
export function jsonWithoutControls(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? withoutControls(part) : part));
}

/** The same JSON value, spelt so that nothing that shows it acts on it. */
export function inertJson(json: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(UNSAFE_IN_JSON, (character) => character.split('').map(escape).join(''));
}
