/** Waits until one of the elements shows this text. */
export const sees = (locator, hasText) => locator.filter({ hasText }).first().waitFor();
