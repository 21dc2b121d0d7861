// Reports text that the user selects or copies, with the page around it, as it may be typed somewhere else next.
import { nameOf } from '../model/names.ts';
import { controlRole, isSecret, isTextBox, takesText } from '../model/roles.ts';
import { oneLine } from '../model/text.ts';
import { focusedElement } from '../model/tree.ts';
import { drawnText } from '../model/words.ts';
import { report, stamp } from './link.ts';

const maxCopied = 2000;
/** How much of the page's text goes along, on each side. */
const reach = 10_000;

/** A table's head and one of its rows, as page_content gives them. */
function rowOf(row: HTMLTableRowElement): string {
  const head = row.closest('table')?.querySelector('tr:has(th):not(:has(td))');
  const cellsOf = ({ children }: Element): string[] => [...children].map((cell) => oneLine(drawnText(cell).text));
  return [head ?? [], row]
    .flat()
    .map((each) => `| ${cellsOf(each).join(' | ')} |`)
    .join('\n');
}

/** The same words may stand in several places, so the one that was selected comes first. */
function textAround(selection: Selection, text: string): string {
  const holder = selection.anchorNode?.parentElement;
  const row = holder?.closest('tr');
  const near = row ? rowOf(row) : drawnText(holder?.closest('dl,p,li') ?? holder?.parentElement ?? document.body).text;
  const whole = drawnText(document.body).text;
  const at = Math.max(whole.indexOf(text), 0);
  return `${near.slice(0, reach)}\n\n${whole.slice(Math.max(at - reach, 0), at + reach)}`;
}

export function noteSelection({ type }: Event): void {
  const [selection, field] = [getSelection(), focusedElement()];
  const text = selection?.toString().trim();
  if (!selection || !text || text.length > maxCopied) return;
  if (!takesText(field)) void report({ ...stamp(), copy: { text, around: textAround(selection, text) } });
  // In a field, text is selected to be typed over.
  else if (type === 'copy' && isTextBox(field) && !isSecret(field))
    void report({ ...stamp(), copy: { text, around: `${nameOf(field, controlRole(field))} | ${field.value}` } });
}
