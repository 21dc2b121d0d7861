/** Stands in the text for a rich editor's frame, which only the worker can read. */
export const frameMark = (id: number): string => `[Editor in frame ${id}]`;
