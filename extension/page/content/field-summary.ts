import { nameOf } from '../model/names.ts';
import { regionOf, shownElements } from '../model/region.ts';
import { controlRole, isField, isSecret } from '../model/roles.ts';
import { stateOf } from '../model/state.ts';

/** A line for each field that a person can see, but for passwords. */
export function fieldSummary(): string[] {
  const candidates = 'input,select,textarea,[role],[contenteditable]';
  return shownElements<HTMLInputElement>(regionOf(), candidates).flatMap((field) => {
    const role = controlRole(field);
    const isEntry = field.matches('input:not([type=submit],[type=button],[type=reset],[type=image]),select,textarea');
    if (isSecret(field) || !(isEntry || isField(role))) return [];
    const required = field.required || field.ariaRequired === 'true';
    const kind = field instanceof HTMLInputElement ? field.type : role;
    return `- ${nameOf(field, role)} (${kind}${required ? ', required' : ''}) ${stateOf(field, role)}`.trimEnd();
  });
}
