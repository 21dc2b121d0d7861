const textTypes: Record<string, string> = {
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  html: 'text/html',
  json: 'application/json',
  md: 'text/markdown',
  svg: 'image/svg+xml',
  xml: 'application/xml',
};

/** The media type of a text file, if its name tells. */
export const typeOf = (name: string): string | undefined => textTypes[name.toLowerCase().split('.').at(-1) ?? ''];
