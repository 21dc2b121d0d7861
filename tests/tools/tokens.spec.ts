import { createHash } from 'node:crypto';
import { estimateTokens, pageOf } from '../../extension/tools/engine/tokens.ts';
import { fixturePages } from '../../scripts/bench/pages-fixtures.ts';
import { extensionScriptBytes, measureListing, tokens } from '../../scripts/bench/pages-measure.ts';
import { expect, test } from './support.ts';

const noise = createHash('shake256', { outputLength: 6000 }).update('seed').digest();
const range = (first, count) =>
  Array.from({ length: 3000 }, (_, index) =>
    String.fromCodePoint(first + (noise.readUInt16LE(index * 2) % count)),
  ).join('');

const prose = {
  english:
    'The council said on Tuesday that the harbour would reopen in March, after two years of repairs which cost more than expected.\n',
  chinese: '市政府周二表示，经过两年的维修，港口将于三月重新开放，工程费用高于最初的预算。\n',
};
const samples = {
  english: prose.english.repeat(30),
  chinese: prose.chinese.repeat(30),
  'rare Chinese': range(0x4e00, 20_000),
  hangul: range(0xac00, 11_000),
  kana: range(0x3041, 180),
  cyrillic: range(0x410, 64),
  emoji: range(0x1f300, 700),
  'joined emoji': '👩‍👩‍👧‍👦🏳️‍🌈🇨🇳'.repeat(100),
  base64: noise.toString('base64'),
  hex: noise.toString('hex'),
  letters: range(97, 26),
  'short words': range(97, 31).replace(/[^a-z]/g, ' '),
  ascii: range(32, 95),
};

test('the estimate never counts too few tokens, and no page exceeds its share', () => {
  for (const [name, text] of Object.entries(samples)) {
    expect.soft(estimateTokens(text), name).toBeGreaterThanOrEqual(tokens(text));
    let whole = '';
    while (whole.length < text.length) {
      const { page } = pageOf(text, whole.length, 500);
      expect.soft(tokens(page), name).toBeLessThanOrEqual(500);
      expect(page.isWellFormed()).toBe(true);
      whole += page;
    }
    expect(whole).toBe(text);
  }
  for (const text of Object.values(prose)) expect(estimateTokens(text) / tokens(text)).toBeLessThan(2);
});

test('whole lists stay near the floor and cover the accessibility tree @long', async ({ app, site, puppet }) => {
  const server = await site(Object.fromEntries(Object.entries(fixturePages).map(([name, html]) => [`/${name}`, html])));
  const total = { tokens: 0, floor: 0 };
  for (const name of Object.keys(fixturePages)) {
    const page = await app.open(server.url(`/${name}`));
    const agent = await puppet(page);
    const listing = await measureListing(app, agent, page);
    agent.finish();
    expect(listing.controls).toBeGreaterThan(50);
    expect(listing.missing).toEqual([]);
    expect(listing.firstReplyTokens).toBeLessThanOrEqual(1500);
    total.tokens += listing.tokens;
    total.floor += listing.floorTokens;
  }
  expect(total.tokens / total.floor).toBeLessThan(1.3);
});

test('only the page that is worked on gets the tools’ script, and reading leaves no debugger attached', async ({
  app,
  visit,
}) => {
  const { page, agent, server } = await visit('<button>Go</button>', { '/idle': '<p>Idle</p>' });
  const bystander = await app.open(server.url('/idle'));
  const tabId = await app.tabId(page);
  const isAttached = () =>
    app.control.evaluate(
      (tabId) =>
        chrome.debugger.sendCommand({ tabId }, 'Page.getFrameTree').then(
          () => true,
          () => false,
        ),
      tabId,
    );
  await agent.calls(['query_elements'], ['page_content']);
  expect(await isAttached()).toBe(false);
  await agent.call('interact_element', { text: 'Go' });
  expect(await isAttached()).toBe(true);
  expect(await extensionScriptBytes(app, page)).toBeGreaterThan(4000);
  expect(await extensionScriptBytes(app, bystander)).toBeLessThan(4000);
  agent.finish();
  await expect.poll(isAttached).toBe(false);
});
