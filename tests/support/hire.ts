// A five-page task, a model that does it once, and altered versions of its site for replays to meet.
import { randomUUID } from 'node:crypto';
import type { PassItem, WorkflowRef } from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';
import { storedEvents } from './follow.ts';
import { type Handler, textOf } from './model.ts';
import { refOf } from './shop.ts';
import type { Route, Site } from './site.ts';

export interface Alteration {
  renamed?: boolean;
  reordered?: boolean;
  wrapped?: boolean;
  /** The server is late, or a script draws the page late. */
  slow?: 'server' | 'script';
  /** A control like the real one: with a longer name, the same name in another box, or the same name right beside it. */
  lookAlike?: 'longer' | 'elsewhere' | 'beside';
  /** Cards are plain divs, or a table's rows. */
  cards?: 'divs' | 'table';
  banner?: boolean;
  /** What the last button says. */
  confirm?: string;
}

const lateMs = 700;
const boats = ['Red kayak', 'Green canoe', 'Blue dinghy'];

export const hireTask = 'Sign in as ada with the password rowlock-77 and hire the Green canoe for Ada Byron.';

/** Every control that is not the right one leads to /wrong. */
export function hireRoutes(altered: () => Alteration): Record<string, Route> {
  const mark = (name: string): string => (altered().renamed ? `x${Buffer.from(name).toString('hex')}` : name);
  const wrap = (html: string): string => (altered().wrapped ? `<div><div class="box">${html}</div></div>` : html);
  const all = (...parts: string[]): string => (altered().reordered ? parts.reverse() : parts).map(wrap).join('');
  const field = (label: string, name: string, type = 'text'): string =>
    `<label for="${mark(name)}">${label}</label> <input id="${mark(name)}" name="${name}" type="${type}"><br>`;
  const form = (action: string, fields: string, button: string): string => {
    const decoy = { longer: `${button} later`, beside: button, elsewhere: '' }[altered().lookAlike ?? 'elsewhere'];
    return `<form method="post" action="${action}" class="${mark('form')}">${fields}
      ${decoy && `<button formaction="/wrong">${decoy}</button>`}${wrap(`<button id="${mark('go')}">${button}</button>`)}</form>`;
  };
  const card = (boat: string): string => {
    const hire = `<form method="post" action="/details"><button name="boat" value="${boat}">Hire</button></form>`;
    if (altered().cards === 'table') return `<tr><td>${boat}<td>12 euros a day<td>${hire}`;
    if (altered().cards === 'divs') return `<div class="card"><p><b>${boat}</b><p>12 euros a day</p>${hire}</div>`;
    return `<article class="${mark('card')}">${wrap(`<h3>${boat}</h3>`)}<p>12 euros a day</p>${wrap(hire)}</article>`;
  };
  const cards = (): string =>
    altered().cards === 'table' ? `<table>${boats.map(card).join('')}</table>` : all(...boats.map(card));
  const page =
    (title: string, button: string, body: (posted: URLSearchParams) => string): Route =>
    ({ body: posted }, response) => {
      const { slow, lookAlike, banner } = altered();
      const main = `<h2>${title}</h2>${wrap(body(new URLSearchParams(posted)))}`;
      const offer = `<aside><h3>Offers</h3><form method="post" action="/wrong"><button>${button}</button></form></aside>`;
      const html = `<!doctype html><meta charset="utf-8"><title>${title}</title><header><h1>Harbour hire</h1></header>
        ${banner ? '<section><h2>Summer sale</h2><a href="/wrong">See the sale</a></section>' : ''}
        ${lookAlike === 'elsewhere' ? offer : ''}<main>${slow === 'script' ? '' : main}</main>
        ${slow === 'script' ? `<script>setTimeout(() => document.querySelector('main').innerHTML = ${JSON.stringify(main)}, ${lateMs})</script>` : ''}`;
      setTimeout(() => response.setHeader('content-type', 'text/html').end(html), slow === 'server' ? lateMs : 0);
    };
  const days = '<label>Length <select name="days"><option>One day<option>A week</select></label><br>';
  const vest = '<label><input type="checkbox" name="vest"> Life vest</label><br>';
  let booking = 1040;
  return {
    '/': page('Welcome back', 'Sign in', () =>
      form('/boats', all(field('User', 'user'), field('Password', 'password', 'password')), 'Sign in'),
    ),
    '/boats': page('Our boats', 'Hire', cards),
    '/details': page('Your details', 'Continue', () =>
      form('/review', all(field('Full name', 'name'), days, vest), 'Continue'),
    ),
    '/review': page('Check your booking', 'Book now', (posted) =>
      form('/booked', `<p>For ${posted.get('name')}</p>`, altered().confirm ?? 'Book now'),
    ),
    '/booked': page('Booking confirmed', 'Book now', () => `<p>Your number is ${++booking}.</p>`),
    '/wrong': 'Wrong control',
  };
}

/** What the site was sent, with each form's fields in one order. */
export function postsTo(site: Site): string[] {
  return site.requests
    .filter(({ method, url }) => method === 'POST' || url === '/wrong')
    .map(({ url, body }) => `${url} ${body.split('&').sort().join('&')}`);
}

export function rightPosts(name = 'Ada+Byron', boat = 'Green+canoe'): string[] {
  return [
    '/boats password=rowlock-77&user=ada',
    `/details boat=${boat}`,
    `/review days=A+week&name=${name}&vest=on`,
    '/booked ',
  ];
}

/** The turns of a model that does the task by refs, with a failed call, a needless read and a slip that it corrects. */
export function hirer(): Handler[] {
  const seeing =
    (call: (ref: (name: string) => number) => [string, object]): Handler =>
    ({ messages }) => ({ calls: [call((name) => refOf(messages.map(textOf).join('\n'), name))] });
  const click = (name: string): Handler => seeing((ref) => ['interact_element', { ref: ref(name) }]);
  const fill = (values: Record<string, string>): Handler =>
    seeing((ref) => [
      'fill_form',
      { fields: Object.entries(values).map(([name, value]) => ({ ref: ref(name), value })) },
    ]);
  return [
    () => ({ calls: [['page_content'], ['query_elements']] }),
    fill({ User: 'ada', Password: 'rowlock-77' }),
    click('Sign in'),
    () => ({ calls: [['interact_element', { text: 'Hire' }]] }),
    click('Hire in "Green canoe"'),
    fill({ 'Full name': 'Ada Biron' }),
    fill({ 'Full name': 'Ada Byron', Length: 'A week', 'Life vest': 'true' }),
    click('Continue'),
    click('Book now'),
    () => 'The canoe is booked.',
  ];
}

/** Replays the recorded task in a chat of its own, and returns how it ended. */
export async function replayHire(app: App, workflow: WorkflowRef): Promise<Pick<PassItem, 'outcome' | 'problem'>> {
  const chat = randomUUID();
  const { list } = await app.call('listWorkflows', {});
  const parameters = list.find(({ ref }) => ref.file === workflow.file)?.parameters ?? [];
  const values = Object.fromEntries(parameters.flatMap(({ name, example }) => (example ? [[name, example]] : [])));
  await app.call('runWorkflow', { chat, id: chat, workflow, passes: [values], secrets: { password: 'rowlock-77' } });
  for (;;) {
    const events = await storedEvents(app, chat);
    if (events.at(-1)?.ended) return events.findLast(({ pass }) => pass)?.pass as PassItem;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
