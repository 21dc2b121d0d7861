import type { Phrase } from '../../extension/generated/wire.gen.ts';
import type { Route } from '../../tests/support/site.ts';

export type Say = (en: Phrase['en'], zh: Phrase['zh']) => string;

const style = `<style>
  body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: #2a2622; background: #faf7f2 }
  header { padding: 18px 56px; font-size: 20px; font-weight: 700; color: #fff; background: #4b5d3a }
  main { padding: 12px 56px }
  table { width: 100%; margin-bottom: 24px; border-collapse: collapse; background: #fff }
  th, td { padding: 10px 16px; text-align: left; border: 1px solid #e6dfd3 }
  label { display: block; width: 320px; margin-bottom: 14px; font-weight: 600 }
  input, select { box-sizing: border-box; width: 100%; padding: 8px; font: 16px system-ui; background: #fff; border: 1px solid #b9b0a0 }
  button { padding: 10px 22px; font: inherit; color: #fff; background: #a4491c; border: 0; border-radius: 6px }
</style>`;

const table = ([head = [], ...rows]: string[][]): string =>
  `<table><thead><tr><th>${head.join('<th>')}<tbody>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;

const tents = [
  ['Ridge 2', '1.4 kg', '$240'],
  ['Base 2', '2.3 kg', '$150'],
  ['Summit 2', '1.1 kg', '$420'],
];

/** The made-up shop that the pictures show. */
export function shopRoutes(say: Say): Record<string, Route> {
  const name = say('Trail Supply', '山野户外');
  const page = (title: string, body: string): string =>
    `<!doctype html><meta charset="utf-8"><title>${name} · ${title}</title>${style}<header>${name}</header><main><h1>${title}</h1>${body}</main>`;
  const answer =
    (html: (url: URL, sent: URLSearchParams) => string): Route =>
    ({ url, body }, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(html(new URL(url, 'http://shop'), new URLSearchParams(body)));
  const tent = say('Tent', '帐篷');
  const order = (number: number): string[] => {
    const [model = '', , price = ''] = tents[number % tents.length] ?? [];
    return [String(1000 + number), model, price];
  };
  return {
    '/': page(
      say('Tents', '帐篷'),
      `${table([[tent, say('Weight', '重量'), say('Price', '价格')], ...tents])}
      <form method="post" action="/order">
        <label>${tent} <select name="tent"><option>Ridge 2<option>Base 2<option>Summit 2</select></label>
        <label>${say('Name', '姓名')} <input name="name"></label>
        <button>${say('Place order', '提交订单')}</button>
      </form>`,
    ),
    '/order': answer((_, sent) =>
      page(say('Order confirmed', '下单成功'), `<p>${say('Order', '订单')} 1042: ${sent.get('tent')}</p>`),
    ),
    '/orders': answer(({ searchParams }) => {
      const at = Number(searchParams.get('page') ?? 1);
      const rows = Array.from({ length: 10 }, (_, row) => order(at * 10 + row - 9));
      const next = at < 3 ? `<a rel="next" href="?page=${at + 1}">${say('Next', '下一页')}</a>` : '';
      const head = [say('Order', '订单'), tent, say('Total', '金额')];
      return page(say('Orders', '订单'), `${table([head, ...rows])}<nav class="pagination">${next}</nav>`);
    }),
    '/members': page(
      say('New member', '新会员'),
      `<form method="post" action="/added">
        <label>${say('Name', '姓名')} <input name="name"></label>
        <label>${say('City', '城市')} <input name="city"></label>
        <button>${say('Add member', '添加会员')}</button>
      </form>`,
    ),
    '/added': answer(() => page(say('Member added', '会员已添加'), '')),
  };
}
