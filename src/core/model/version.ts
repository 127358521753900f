/** Banners pack a version into digits: `8510` is 8.5.10 and `101601` is 10.16.1. */
export function unpackVersion(digits: string): string | undefined {
  const parts = /^(\d)(\d)(\d\d)$/.exec(digits) ?? /^(\d\d)(\d\d)(\d\d)$/.exec(digits);
  return parts?.slice(1).map(Number).join('.');
}

export function isAtLeast(version: string, minimum: string): boolean {
  const parts = version.split('.').map(Number);
  for (const [index, wanted] of minimum.split('.').map(Number).entries()) {
    const part = parts[index] ?? 0;
    if (part !== wanted) return part > wanted;
  }
  return true;
}
