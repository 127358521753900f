import { unique } from '../model/collections';
import type { PrivateKind } from './private-text';

/** Accounts and machines that say nothing of a person, and whose names a log uses for other things. */
const IMPERSONAL =
  /^(?:root|user|ubuntu|nvidia|jetson|admin|app|runner|localhost|torch|orin|xavier|nano|tegra|linux|git|cuda|tensorrt|trt|onnx|triton|www|none|true|false|(?:127\.0\.0\.1|0\.0\.0\.0))$/i;

export function isImpersonal(name: string): boolean {
  return IMPERSONAL.test(name);
}

/** The ways in which a log may write one name or secret: escaped or not, with accents or without, whole or in part. */
export function spellingsOf(kind: PrivateKind, text: string): string[] {
  const plain = unescaped(text);
  // The header's scheme is no secret, and its credential may stand alone elsewhere.
  if (kind === 'secret') return unique([text, plain, text.replace(/^[A-Z][a-z]{2,12} /, '')]);
  const parts = kind === 'host' ? plain.split('.', 1) : plain.split(/[ .@]/);
  const names = [plain, ...parts.filter((part) => part.length > 2 && !/^\d+$/.test(part))];
  const forms = names.flatMap((name) => {
    const composed = name.normalize('NFC');
    const decomposed = name.normalize('NFD');
    const quoted = composed.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const inUrl = composed.replace(/[\p{L}\p{M} ]/gu, encodeURIComponent);
    return [composed, decomposed, decomposed.replace(/\p{M}/gu, ''), quoted, inUrl, composed.replaceAll(' ', '')];
  });
  return unique([text, ...forms]).filter((name) => name !== '' && !isImpersonal(name));
}

function unescaped(text: string): string {
  const character = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  return text
    .replace(/[\\^`] /g, ' ')
    .replace(/\\u([\da-f]{4})/gi, character)
    .replace(/(?:(?:%|\\x)[\da-f]{2}){1,200}/gi, (bytes) => {
      try {
        return decodeURIComponent(bytes.replaceAll('\\x', '%'));
      } catch {
        // No UTF-8, so Latin-1.
        return bytes.replace(/(?:%|\\x)(..)/g, character);
      }
    });
}
