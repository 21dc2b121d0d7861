import { type ModelRequest, type Turn, textOf } from './model.ts';
import type { Route, Site } from './site.ts';

const page = (title: string, body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`;

/** A shop that takes an order at each POST, as a careless one would. */
export function shopRoutes(): Record<string, Route> {
  return {
    '/start': page('New tab', '<p>Nothing here yet.</p>'),
    '/shop': page(
      'Paddle shop',
      `<p>An ash paddle, 140 cm long, costs 48 euros.</p>
      <form method="post" action="/order">
        <label>Name <input name="name" required></label>
        <label>Size <select name="size"><option>Short</option><option>Long</option></select></label>
        <label><input type="checkbox" name="gift"> Gift wrap</label>
        <button>Buy</button>
      </form>`,
    ),
    '/order': (_, response) => {
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(page('Order confirmed', '<p>Thank you.</p>'));
    },
  };
}

export function ordersOf(shop: Site): string[] {
  return shop.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
}

/** The ref of the control with that name, in the latest reply that lists it. */
export function refOf(text: string, name: string): number {
  return Number([...text.matchAll(new RegExp(`^\\W*(\\d+) \\w+ ${name}`, 'gm'))].at(-1)?.[1]);
}

/** A model that buys a paddle. It goes only by what it is told, and tries again whatever did not clearly succeed. */
export function shopper(shop: Site): (request: ModelRequest) => Turn {
  return ({ messages, results }) => {
    const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
    const resultOf = (id: string): string => textOf(messages.find(({ tool_call_id }) => tool_call_id === id));
    const done = (tool: string): boolean =>
      calls.some(
        ({ id, function: { name } }) => name === tool && !/^(Error|Outcome unknown|Not run)/.test(resultOf(id)),
      );
    const seen = calls.map(({ id }) => resultOf(id)).join('\n');
    if (seen.includes('Order confirmed')) return 'Your paddle is **ordered**.';
    if (results[0]?.startsWith('Refused')) return 'I could not confirm the order.';
    if (!done('manage_tab')) return { calls: [['manage_tab', { action: 'navigate', url: shop.url('/shop') }]] };
    if (!done('query_elements')) return { reasoning: 'Read first.', calls: [['page_content'], ['query_elements']] };
    if (done('fill_form')) return { calls: [['interact_element', { ref: refOf(seen, 'Buy') }]] };
    const values = { Name: 'Ada', Size: 'Long', 'Gift wrap': 'true' };
    const fields = Object.entries(values).map(([name, value]) => ({ ref: refOf(seen, name), value }));
    return { calls: [['fill_form', { fields }]] };
  };
}
