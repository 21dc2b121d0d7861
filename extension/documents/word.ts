import TurndownService from 'turndown';

const turndown = new TurndownService({ headingStyle: 'atx', bulletListMarker: '-' });
turndown.escape = (text) => text;
turndown.addRule('picture', {
  filter: 'img',
  replacement: (_, image) => `[Picture: ${image.getAttribute('alt') || 'not read'}]`,
});
turndown.addRule('note', { filter: (node) => node.matches('a[href^="#"]'), replacement: (text) => text });
turndown.addRule('raised', { filter: 'sup', replacement: (text) => `^${text}` });
turndown.addRule('struck', { filter: ['s'], replacement: (text) => `~~${text}~~` });
turndown.addRule('table', {
  filter: 'table',
  replacement: (_, table) => `\n\n${rowsOf(table as HTMLTableElement)}\n\n`,
});

/** A line for each row. A merged cell is repeated in the rows that it spans, so that no column shifts. */
function rowsOf({ rows }: HTMLTableElement): string {
  const grid = [...rows].map((): string[] => []);
  for (const [top, { cells }] of [...rows].entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = turndown
        .turndown(cell)
        .replace(/\s*\n\s*/g, '<br>')
        .replaceAll('|', '\\|');
      for (const row of grid.slice(top, top + cell.rowSpan)) {
        for (let across = 0; across < cell.colSpan; across++) row[left + across] = across ? '' : text;
      }
    }
  }
  return grid.map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** A Word file's HTML as Markdown. It goes a block at a time, which keeps a long file's time linear. */
export function wordMarkdown(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const blocks = [...page.body.children].map((block) => {
    const holder = page.createElement('div');
    holder.append(block.cloneNode(true));
    return turndown.turndown(holder);
  });
  return blocks.filter(Boolean).join('\n\n');
}
