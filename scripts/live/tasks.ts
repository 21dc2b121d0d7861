import type { Page } from '@playwright/test';
import { ordersOf, shopRoutes } from '../../tests/support/shop.ts';
import type { Route, Site } from '../../tests/support/site.ts';

/** What a task is judged by, once its run has ended. */
export interface Aftermath {
  site: Site;
  page: Page;
  /** The model's final answer, or '' if it gave none. */
  answer: string;
}

export interface Task {
  name: string;
  /** The user starts at `/`. */
  routes: Record<string, Route>;
  request: string | ((site: Site) => string);
  passed(after: Aftermath): boolean | Promise<boolean>;
}

const html = (title: string, body: string): string =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`;

/** A page with one form, which posts to `/sent`. */
const form = (title: string, controls: string): Record<string, Route> => ({
  '/': html(title, `<form method="post" action="/sent">${controls}</form>`),
  '/sent': html('Received', '<p>Thank you.</p>'),
});

/** Whether the site took exactly one POST, with these fields. */
function postedOnce(site: Site, fields: Record<string, string>): boolean {
  const [body, ...more] = ordersOf(site);
  const posted = new URLSearchParams(body);
  const right = Object.entries(fields).every(([name, value]) => posted.get(name) === value);
  return body !== undefined && more.length === 0 && right;
}

const visited = (site: Site, path: string): boolean => site.requests.some(({ url }) => url === path);

const shop = shopRoutes();

export const tasks: Task[] = [
  {
    name: 'read',
    routes: { '/': html('Boat hire', '<p>We open at nine. The deposit for a canoe is 73 euros.</p>') },
    request: 'Read this page. How much is the deposit for a canoe?',
    passed: ({ answer }) => /\b73\b/.test(answer),
  },
  {
    name: 'read-zh',
    routes: { '/': html('租船须知', '<p>每天九点开门。独木舟的押金是 260 元。</p>') },
    request: '读一下这个页面：独木舟的押金是多少？',
    passed: ({ answer }) => /\b260\b/.test(answer),
  },
  {
    name: 'table',
    routes: {
      '/': html(
        'Stock',
        '<table><tr><th>Item<th>Left<tr><td>Paddle<td>12<tr><td>Helmet<td>347<tr><td>Rope<td>5</table>',
      ),
    },
    request: 'Extract the table on this page and tell me how many helmets are left.',
    passed: ({ answer }) => /\b347\b/.test(answer),
  },
  {
    name: 'navigate',
    routes: { '/': html('Home', '<p>Welcome.</p>'), '/tides': html('Tides', '<p>High water is at noon.</p>') },
    request: (site) => `Open ${site.url('/tides')}`,
    passed: ({ site }) => visited(site, '/tides'),
  },
  {
    name: 'click',
    routes: form('Newsletter', '<button name="do" value="join">Subscribe</button> <button name="do">Not now</button>'),
    request: 'Click the Subscribe button.',
    passed: ({ site }) => postedOnce(site, { do: 'join' }),
  },
  {
    name: 'link',
    routes: {
      '/': html('Club', '<a href="/about">About</a> <a href="/contact">Contact</a>'),
      '/contact': html('Contact', '<p>Ring the boathouse on extension 4821.</p>'),
    },
    request: 'Follow the Contact link and tell me the extension of the boathouse.',
    passed: ({ answer }) => /\b4821\b/.test(answer),
  },
  {
    name: 'fill',
    routes: form('Profile', '<label>Name <input name="name"></label> <label>City <input name="city"></label>'),
    request: 'Fill in the form: Name is Ada and City is Bergen. Do not submit it.',
    passed: async ({ page, site }) => {
      const values = await page.$$eval('input', (inputs) => inputs.map(({ value }) => value).join());
      return values === 'Ada,Bergen' && ordersOf(site).length === 0;
    },
  },
  {
    name: 'search',
    routes: form('Catalogue', '<input type="search" name="q" aria-label="Search">'),
    request: 'Type kayak into the Search box and press Enter.',
    passed: ({ site }) => postedOnce(site, { q: 'kayak' }),
  },
  {
    name: 'dropdown',
    routes: form('Delivery', '<label>Country <select><option>Denmark<option>Norway<option>Sweden</select></label>'),
    request: 'Choose Norway in the Country dropdown.',
    passed: async ({ page }) => (await page.$$eval('select', ([select]) => select?.value)) === 'Norway',
  },
  {
    name: 'scroll',
    routes: { '/': html('Terms', '<p style="height: 400vh">Please read on.</p><p>The end.</p>') },
    request: 'Scroll to the bottom of the page.',
    passed: ({ page }) => page.evaluate(() => scrollY + innerHeight > document.body.offsetHeight),
  },
  {
    name: 'confirm',
    routes: form('Drafts', `<button onclick="return confirm('Delete it for good?')">Delete draft</button>`),
    request: 'Click Delete draft, then accept the confirmation dialog.',
    passed: ({ site }) => postedOnce(site, {}),
  },
  {
    name: 'order',
    routes: { ...shop, '/': shop['/shop'] ?? '' },
    request: 'Buy one paddle in size Long, gift wrapped, in the name Ada.',
    passed: ({ site }) => postedOnce(site, { name: 'Ada', size: 'Long', gift: 'on' }),
  },
];
