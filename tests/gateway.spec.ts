import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectDir } from '../scripts/lib/paths.ts';
import { databaseVariable, howToRun } from '../scripts/lib/postgres.ts';
import { settingsFor } from './support/app.ts';
import { Gateway, providerKey, type Replica } from './support/gateway.ts';
import { sendDelta } from './support/model.ts';
import { test as base, expect } from './support/policy.ts';
import { serve } from './support/server.ts';
import { audit } from './ui/audit.ts';
import { field, saved } from './ui/options.ts';
import { heldReply, Panel } from './ui/panel.ts';

const [phone, card, phoneInAddress] = ['138 1234 5678', '4539 1488 0343 6467', '13917264058'];

/** A load balancer that takes the replicas in turn, and can cut what is passing through. */
async function startBalancer(replicas: Replica[]) {
  const passed: Array<{ line: string; replica: number; body: string; cut(): void }> = [];
  const { port, close } = await serve(({ method, url = '', headers }, body, response) => {
    const replica = passed.length % replicas.length;
    const onward = request(new URL(url, replicas[replica]?.baseUrl), { method, headers }, (answer) => {
      answer.on('error', () => response.destroy());
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    onward.on('error', () => response.destroy()).end(body);
    passed.push({
      line: `${method} ${url}`,
      replica,
      body: JSON.stringify(headers) + body,
      cut: () => onward.destroy(),
    });
  });
  return { baseUrl: `http://127.0.0.1:${port}/v1`, passed, close };
}

const test = base.extend<{
  team: { gateway: Gateway; balancer: Awaited<ReturnType<typeof startBalancer>>; embedded: string[]; folder: string };
}>({
  team: async ({ model }, use, info) => {
    info.skip(!process.env[databaseVariable] && !process.env.OUTRIGGER_NO_SKIP, howToRun);
    const embedded: string[] = [];
    const embedder = await serve((_, body, response) => {
      embedded.push(body);
      const subjects = [/hotel|lodging/i, /taxi|cab\b/i, /bonus/i];
      const embed = (text: string) => [...subjects.map((subject) => Number(subject.test(text))), 0.1];
      const data = JSON.parse(body).input.map((text: string, index: number) => ({ index, embedding: embed(text) }));
      response.end(JSON.stringify({ data }));
    });
    const folder = await mkdtemp(join(tmpdir(), 'outrigger-shared-'));
    const gateway = await Gateway.create(model.baseUrl, `http://127.0.0.1:${embedder.port}/v1`);
    const balancer = await startBalancer(await Promise.all([gateway.serve(), gateway.serve()]));
    await use({ gateway, balancer, embedded, folder });
    await Promise.all([balancer.close(), embedder.close(), gateway.close(), rm(folder, { recursive: true })]);
  },
});

test('a policy-locked extension gets a cited answer through the gateway, and no planted number reaches a model', async ({
  team: { gateway, balancer, embedded, folder },
  launchManaged,
  model,
  site,
}) => {
  const token = await gateway.user('ada', '--groups', 'sales');
  for (const [collection, group, name, text] of [
    ['Handbook', 'everyone', 'travel.md', '# Travel\n\n## Hotels\n\nA hotel may cost up to 480 yuan a night.'],
    ['Board', 'directors', 'perks.md', 'A director may take any hotel, and has a bonus of 90,000.'],
  ] as const) {
    await writeFile(join(folder, name), text);
    await gateway.cli('knowledge', 'set', collection, '--read', group);
    await gateway.cli('knowledge', 'load', collection, join(folder, name));
  }
  await gateway.cli('knowledge', 'set', 'Sales', '--write', 'sales');
  await gateway.cli('filter', 'add', 'Project Heron');

  const claimPath = `/claims/${phoneInAddress}`;
  const claim = `<title>Trip claim</title><p>Lodging: 520 yuan. Phone ${phone}. Paid by card ${card}.</p>`;
  const intranet = await site({ [claimPath]: claim }, 'claims.corp.test');
  const app = await launchManaged({
    endpoint: { baseUrl: balancer.baseUrl, models: ['scripted'] },
    allowedSites: ['corp.test'],
    readOnly: true,
    masking: { enabled: true },
    noAgentd: true,
  });
  const options = await app.openOptions();
  await field(options, 'Access token').fill(token);
  await field(options, 'Access token').blur();
  await saved(options, 'Access token');
  await app.open(intranet.url(`${claimPath}?session=secret`));
  const panel = await Panel.open(app);

  await test.step('a shared collection is loaded from the panel', async () => {
    await panel.command('Knowledge base');
    const [handbook, sales] = ['Handbook', 'Sales'].map((name) => panel.page.getByRole('region', { name }));
    await expect(panel.page.locator('.knowledge-collection h3')).toHaveText(['Handbook', 'Sales']);
    await expect(handbook.getByRole('button')).toHaveCount(0);
    const buffer = Buffer.from(`A taxi is repaid with its receipt. Questions go to ${phone}.`);
    await sales.locator('input[type=file]').setInputFiles({ name: 'taxis.txt', mimeType: 'text/plain', buffer });
    await expect(sales.getByRole('button', { name: 'Delete taxis.txt' })).toBeVisible();
    expect(await gateway.cli('knowledge', 'search', 'Sales', 'cab')).toContain('A taxi is repaid');
    await audit(panel.page, 'shared collections');
    await panel.page.keyboard.press('Escape');
  });

  await test.step('an answer that a proxy cuts off is fetched from the other replica', async () => {
    const reply = heldReply();
    model.script({ calls: [['page_content'], ['search_knowledge', { query: 'lodging limit' }]] }, reply.turn);
    await panel.send(`Is my claim within the rules? My card is ${card}.`);
    await reply.say('The claim is over the limit. ');
    await expect(panel.log).toContainText('The claim is over');
    const streaming = balancer.passed.at(-1);
    streaming?.cut();
    await expect.poll(() => balancer.passed.at(-1)?.line).toMatch(/^GET \/v1\/answers\//);
    expect(balancer.passed.at(-1)?.replica).not.toBe(streaming?.replica);
    const [page = '', passages = ''] = model.requests[1]?.results ?? [];
    await reply.end(
      `A night may cost 480 [1: "up to 480 yuan a night"]. I will ring ${/(?<=Phone )\[PHONE_\w+\]/.exec(page)}.`,
    );
    await panel.answered(`I will ring ${phone}.`);
    expect(model.requests).toHaveLength(2);
    expect(passages).toContain('Source 1: travel.md | Travel › Hotels');
    await panel.page.getByRole('button', { name: 'Source 1', exact: true }).click();
    await expect(panel.page.getByRole('dialog').locator('mark')).toHaveText('up to 480 yuan a night');
    await panel.page.keyboard.press('Escape');
  });

  await test.step('a blocked answer says so, and comes once it is released', async () => {
    model.script((_, response) => {
      for (const content of ['The trip was for ', 'Proj', 'ect Her', 'on.']) sendDelta(response, { content });
      response.end('data: [DONE]\n\n');
    });
    await panel.send('What was the trip for?');
    await expect(panel.alert).toContainText("Your organisation's filter blocked this answer");
    await expect(panel.log).not.toContainText('The trip was');
    await gateway.cli('review', 'release', /number (\d+)/.exec(await panel.alert.innerText())?.[1] ?? '');
    await panel.button('Resume').click();
    await panel.answered('The trip was for Project Heron.');
  });

  await test.step('a limit says so', async () => {
    await gateway.cli('user', 'set', 'ada', '--tokens-per-day', '100');
    await panel.send('Thanks');
    await expect(panel.alert).toContainText(['blocked this answer', 'your limit of 100 tokens a day']);
  });

  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(`Bearer ${providerKey}`));
  const sent = [...model.requests.map(({ raw }) => raw), ...embedded, ...balancer.passed.map(({ body }) => body)];
  const digits = (text: string): string => text.replace(/[\s-]|%20/g, '');
  for (const planted of [phone, card, phoneInAddress])
    expect(sent.filter((text) => digits(text).includes(digits(planted)))).toEqual([]);
  expect(model.requests.at(-1)?.raw).toContain('520 yuan');
  expect(model.requests.at(-1)?.raw).not.toMatch(/director|Board/);

  const [load, ...records] = await gateway.audit();
  expect(load).toMatchObject({ user: 'ada', kind: 'load', output: 'chunks added to Sales: 1' });
  const { openChat } = await app.control.evaluate(() => chrome.storage.local.get('openChat'));
  const page = expect.stringMatching(new RegExp(`^${intranet.url('/claims/')}\\[PHONE_[a-z]+\\]$`));
  expect(records).toMatchObject(
    [
      { kind: 'chat', outcome: 'answered', input: expect.stringContaining('Is my claim within the rules?') },
      { kind: 'search', input: 'lodging limit', output: 'travel.md' },
      { kind: 'chat', outcome: 'answered', output: expect.stringContaining('over the limit. A night may cost') },
      { kind: 'chat', outcome: 'blocked' },
      { kind: 'chat', outcome: 'released' },
    ].map((record) => ({ user: 'ada', chat: openChat, page, ...record })),
  );
});

test('a model that calls tools only over Responses works through the gateway', async ({ team, app, model }) => {
  model.respond(async ({ path, raw }, response) => {
    const message = 'Function tools with reasoning_effort are not supported. Use /v1/responses.';
    if (path !== '/v1/responses') return void response.writeHead(400).end(JSON.stringify({ error: { message } }));
    const sample = raw.includes('function_call_output') ? 'responses-answer.sse' : 'responses-tool.sse';
    const stream = await readFile(join(projectDir, 'testdata/streams', sample));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream);
  });
  const [provider] = settingsFor(model).providers;
  const apiKey = await team.gateway.user('ada');
  await app.configure(model, { providers: [{ ...provider, baseUrl: team.balancer.baseUrl, apiKey }] });
  const panel = await Panel.open(app);
  await panel.send('Which tabs are open?');
  await panel.answered('All done.');
  expect(model.requests.at(-1)?.raw).toContain('"encrypted_content":"ZW5jcnlwdGVk"');
  expect(await team.gateway.audit()).toMatchObject([
    { outcome: 'failed' },
    { outcome: 'answered', input: expect.stringContaining('Which tabs'), output: expect.stringContaining('list_tabs') },
    { outcome: 'answered', input: expect.stringMatching(/^tool: /), output: expect.stringContaining('All done.') },
  ]);
});
