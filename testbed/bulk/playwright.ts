// The jobs with Playwright MCP. Each request repeats its tools' definitions, so it costs least with one script that is
// written before any look at the page. The scripts go by roles, tags and the message's words, and hold no page's selector.
import type { Sitting, Ways } from './sitting.ts';

async function run(sitting: Sitting, body: string): Promise<string> {
  const code = `async (page) => { ${body.replace(/\s*\n\s*/g, ' ')} }`;
  const [reply = ''] = await sitting.ask(['browser_run_code_unsafe', { code }]);
  return /### Result\n(.*)/.exec(reply)?.[1] ?? '';
}

export const playwrightWays: Ways = {
  export: (sitting) =>
    run(
      sitting,
      `const names = ${JSON.stringify(['name', 'email', 'country'].map((name) => sitting.shown(name)))};
      const lines = [names.join()];
      for (let n = 2; ; n++) {
        lines.push(...await page.locator('table').last().evaluate((table, names) => {
          const [head, ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.innerText.trim()));
          const at = names.map((name) => head.findIndex((each) => each.toLowerCase().includes(name)));
          return rows.map((row) => at.map((i) => '"' + row[i].replaceAll('"', '""') + '"').join());
        }, names));
        const next = page.getByRole('link', { name: String(n), exact: true }).last();
        if (!await next.count()) break;
        await next.click(); await page.waitForLoadState();
      }
      await page.evaluate((text) => Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([text])), download: 'customers.csv' }).click(), lines.join('\\n'));
      return lines.length - 1;`,
    ),
  sum: (sitting) =>
    run(
      sitting,
      `return page.locator('[role$=grid]').evaluate(async (grid) => {
        const column = [...grid.querySelectorAll('[role=columnheader]')].find((e) => e.innerText.trim() === '${sitting.shown('Total')}').ariaColIndex;
        const pane = [grid, ...grid.querySelectorAll('*')].find((e) => e.scrollHeight > 2 * e.clientHeight && /auto|scroll/.test(getComputedStyle(e).overflowY));
        const totals = new Map();
        for (let top = 0; top < pane.scrollHeight; top += pane.clientHeight) {
          pane.scrollTop = top; await new Promise((r) => setTimeout(r, 100));
          for (const cell of grid.querySelectorAll('[role=gridcell][aria-colindex="' + column + '"]')) totals.set(cell.closest('[role=row]').ariaRowIndex, +cell.innerText);
        }
        return [...totals.values()].reduce((a, b) => a + b);
      });`,
    ),
  attach: (sitting) =>
    run(
      sitting,
      `const href = await page.getByRole('link', { name: '${sitting.shown('expenses.csv')}' }).evaluate((a) => a.href);
      const [head, ...rows] = (await (await page.request.get(href)).text()).trim().split('\\n').map((line) => line.match(/"[^"]*"|[^,]+/g));
      const totals = {};
      for (const row of rows) { const key = row[head.indexOf('${sitting.shown('Category')}')]; totals[key] = (totals[key] ?? 0) + +row[head.indexOf('${sitting.shown('Amount')}')]; }
      const text = 'Category,Amount\\n' + Object.entries(totals).map(([key, sum]) => key + ',' + sum.toFixed(2)).join('\\n');
      await page.locator('input[type=file]').last().evaluate((input, text) => {
        const data = new DataTransfer(); data.items.add(new File([text], 'totals.csv'));
        input.files = data.files; input.dispatchEvent(new Event('change', { bubbles: true }));
      }, text);
      await page.waitForTimeout(2000);
      await page.getByRole('textbox', { name: /comment/i }).pressSequentially('Totals');
      await page.getByRole('button', { name: /^\\s*${sitting.shown('comment')}/i }).click();
      await page.getByRole('link', { name: 'totals.csv' }).waitFor();
      return text;`,
    ),
  close: (sitting) =>
    run(
      sitting,
      `let closed = 0;
      for (;;) {
        let ticked = 0;
        for (const box of await page.getByRole('checkbox').all()) {
          const text = await box.evaluate((e) => { while (e.parentElement.querySelectorAll('[type=checkbox]').length < 2) e = e.parentElement; return e.innerText; });
          if (/\\b${sitting.shown('stale')}\\b/.test(text) && /\\b${sitting.shown('v1')}\\b/.test(text)) { await box.check(); ticked++; }
        }
        closed += ticked;
        const next = ticked ? page.getByRole('button', { name: '${sitting.shown('Close')}', exact: true }) : page.locator('a[href]', { hasText: /^\\s*Next\\s*$/ });
        if (!await next.count()) return closed;
        await Promise.all([page.waitForEvent('load'), next.click()]);
      }`,
    ),
};
