// What is so, read through Playwright and the application's own API, and never through the tools under test.
import type { Page } from '@playwright/test';
import type { Application } from './application.ts';

export interface Truth {
  address: string;
  stored: unknown;
  /** The widgets' state by their libraries' own account, and each named form control's value. */
  values: Record<string, string>;
}

/** Gives each value a path, such as `3.active`. A list of words is also a key for each word: `tags=red`. */
export function flatten(value: unknown, path = ''): Array<[string, string]> {
  if (typeof value !== 'object' || value === null) return [[path || 'document', String(value ?? '')]];
  if (Array.isArray(value) && value.every((each) => typeof each === 'string')) {
    return [[path, value.toSorted().join(', ')], ...value.map((word): [string, string] => [`${path}=${word}`, 'true'])];
  }
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key));
}

function formValues(): Array<[string, string]> {
  return [
    ...document.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input[name], select[name], textarea[name]'),
  ].flatMap((control): Array<[string, string]> => {
    if (control instanceof HTMLSelectElement)
      return [[control.name, [...control.selectedOptions].map(({ text }) => text).join(', ')]];
    if (!/checkbox|radio/.test(control.type)) return [[control.name, control.value]];
    return control.checked
      ? [[control.value === 'on' ? control.name : `${control.name}=${control.value}`, 'true']]
      : [];
  });
}

export async function readTruth(page: Page, application: Application): Promise<Truth> {
  await page.waitForLoadState('domcontentloaded');
  const [stored, form, widgets] = await Promise.all([
    application.state(),
    page.evaluate(formValues),
    page.evaluate<string>('JSON.stringify([window.current?.() ?? {}, window.unsaved?.() ?? {}])'),
  ]);
  const [current, unsaved] = JSON.parse(widgets);
  return {
    address: page.url(),
    stored,
    values: Object.fromEntries([...form, ...flatten(current), ...flatten(unsaved)]),
  };
}
