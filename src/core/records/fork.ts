import { Interner } from './interner';

/**
 * A copy of a parser's state that can read on without touching the original. Only class instances, arrays, maps and
 * sets are copied. Plain objects are the model, which nothing changes once it is made, so both sides share them.
 */
export function fork<T>(state: T): T {
  return copyOf(state, new Map()) as T;
}

function copyOf(value: unknown, copies: Map<object, object>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === Object.prototype || value instanceof RegExp || value instanceof Interner) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, copies));
  if (value instanceof Set) return new Set(value);
  if (value instanceof Map) {
    const map = new Map<unknown, unknown>(value);
    for (const [key, item] of map) if (typeof item === 'object') map.set(key, copyOf(item, copies));
    return map;
  }

  // Builders refer to each other, so each is copied once.
  const known = copies.get(value);
  if (known) return known;
  const copy = Object.create(prototype) as Record<string, unknown>;
  copies.set(value, copy);
  for (const [name, field] of Object.entries(value)) copy[name] = copyOf(field, copies);
  return copy;
}
