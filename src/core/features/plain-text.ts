/** A notification reads `[text](command:…)` as a link, which text from a log must never become. */
export function plainNotice(text: string): string {
  return text.replaceAll('](', '] (');
}

/** The status bar, lists and trees draw `$(bug)` as an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}
