export interface PageTraits {
  table?: boolean;
  form?: boolean;
  video?: boolean;
  article?: boolean;
  /** Its prose is more than one read gives. */
  long?: boolean;
}

/**
 * What kinds of thing the page shows. No word of the page is in the answer, and nothing stays behind in it.
 * Chrome runs this from its source, so it can use nothing outside itself.
 */
export function pageTraits(): PageTraits {
  const maxLooked = 2000;
  const shown = <E extends Element>(selector: string): E[] =>
    Array.prototype.slice
      .call(document.querySelectorAll(selector), 0, maxLooked)
      .filter((each: E) => each.checkVisibility({ visibilityProperty: true }))
      .filter((each: E) => !each.closest('nav, footer, aside, search, [role=search], [role=navigation]'));

  const tables = 'table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]';
  const holdsData = (table: Element): boolean => {
    const rows = table.querySelectorAll('tr, [role=row]');
    const laysOut = table.matches('table') && table.querySelector('table, textarea');
    const cells = rows[rows.length >> 1]?.querySelectorAll('td, th, [role$=cell]').length ?? 0;
    return !laysOut && rows.length >= 3 && cells >= 2;
  };

  const fields = shown<HTMLInputElement>('input, textarea, select').filter(
    ({ type, disabled, readOnly }) =>
      !disabled && !readOnly && !/^(search|checkbox|radio|submit|button|reset|image|range)$/.test(type),
  );
  // Lists alone are filters, and a name with a password is a sign-in.
  const isForm = (own: HTMLInputElement[]): boolean =>
    own.some(({ localName }) => localName !== 'select') &&
    own.length >= (own.some(({ type }) => type === 'password') ? 3 : 2);

  const prose = shown('p')
    .map(({ textContent }) => (textContent ?? '').trim())
    // A Chinese or Japanese character says about as much as two or three letters.
    .map((text) => text.length + (text.match(/[\u3040-\u9fff]/g)?.length ?? 0))
    .filter((length) => length >= 80)
    .reduce((sum, length) => sum + length, 0);

  return {
    table: shown(tables).some(holdsData),
    form: [...Map.groupBy(fields, ({ form }) => form).values()].some(isForm),
    // One that loops in silence is decoration.
    video: shown<HTMLVideoElement>('video').some(
      ({ clientWidth, muted, loop }) => clientWidth >= 280 && !(muted && loop),
    ),
    article: prose >= 1500,
    long: prose >= 60_000,
  };
}
