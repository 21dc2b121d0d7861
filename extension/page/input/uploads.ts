import { elementOf } from '../handles.ts';
import { controlRole } from '../model/roles.ts';
import { lineage } from '../model/tree.ts';
import { Refusal } from '../protocol.ts';
import { requireEnabled } from '../targets/aim.ts';
import { giveFile, type Upload } from './file-input.ts';

const fileField = 'input[type=file]';

/** The file field that an element is, labels, holds, or stands in for as the only hidden one near it. */
function fileFieldOf(element: Element): HTMLInputElement | undefined {
  const own = (element instanceof HTMLLabelElement && element.control) || element;
  if (own.matches(fileField)) return own as HTMLInputElement;
  for (const outer of lineage(element).slice(0, 3)) {
    if (outer.matches('body,form') && outer !== element) break;
    const [field, ...others] = outer.querySelectorAll<HTMLInputElement>(fileField);
    const isHidden = field && (!field.checkVisibility({ opacityProperty: true }) || field.offsetWidth <= 1);
    if (field) return !others.length && (outer === element || isHidden) ? field : undefined;
  }
  return undefined;
}

function accepts({ accept }: HTMLInputElement, { name, type }: Upload): boolean {
  const patterns = accept.toLowerCase().match(/[^\s,]+/g) ?? ['*/*'];
  return patterns.some((pattern) =>
    pattern.startsWith('.')
      ? name.toLowerCase().endsWith(pattern)
      : [type, `${type.split('/')[0]}/*`, '*/*'].includes(pattern),
  );
}

/** Gives a file to a field or a drop zone. Returns false for a button, which has to be clicked to ask for one. */
export function upload(id: number, file: Upload): boolean {
  const element = elementOf(id);
  const field = fileFieldOf(element);
  requireEnabled(field ?? element);
  if (field && !accepts(field, file)) {
    const kinds = { kind: 'text', id: 0, role: 'text', name: field.accept.slice(0, 200) } as const;
    throw new Refusal('The field takes only these kinds of file:', [kinds]);
  }
  if (!field && controlRole(element)) return false;
  return giveFile(field ?? element, file);
}
