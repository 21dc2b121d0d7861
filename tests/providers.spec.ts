import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultSettings } from '../extension/generated/wire.gen.ts';
import { projectDir } from '../scripts/lib/paths.ts';
import { expect, test } from './support/fixtures.ts';
import { type Handler, sendDelta } from './support/model.ts';

const key = 'sk-secret-123456';

const answers =
  (status: number, body: string, headers = {}): Handler =>
  (_request, response) =>
    void response.writeHead(status, headers).end(body);

const refuses = (status: number, message: string, headers = {}) =>
  answers(status, JSON.stringify({ error: { message } }), headers);

const plays = (name: string) => answers(200, readFileSync(join(projectDir, 'testdata/streams', name), 'utf8'));

/** Fills in the first-run form, as a user with a custom server would, and asks a question. */
async function ask(app, baseUrl: string) {
  await app.call('saveSettings', defaultSettings);
  const panel = await app.openPanel();
  await panel.getByLabel('API base URL').fill(baseUrl);
  await panel.getByLabel('API key', { exact: true }).fill(key);
  await panel.getByLabel('Model', { exact: true }).fill('scripted');
  await panel.getByRole('button', { name: 'Save' }).click();
  await say(panel, 'Which tabs are open?');
  return panel;
}

async function say(panel, text: string) {
  await panel.getByRole('textbox', { name: 'Message' }).fill(text);
  await panel.getByRole('button', { name: 'Send' }).click();
}

const protocols = [
  {
    path: '/chat/completions',
    script: [{ reasoning: 'List the tabs.', calls: [['list_tabs']] }, 'All done.'],
    headers: { authorization: `Bearer ${key}` },
    sentBack: '"reasoning_content":"List the tabs."',
    result: (body) => body.messages.at(-1).content,
  },
  {
    path: '/responses',
    script: [plays('responses-tool.sse'), plays('responses-answer.sse')],
    headers: { authorization: `Bearer ${key}` },
    sentBack: '"encrypted_content":"ZW5jcnlwdGVk"',
    result: (body) => body.input.at(-1).output,
  },
  {
    path: '/messages',
    script: [plays('anthropic-tool.sse'), plays('anthropic-answer.sse')],
    headers: { 'x-api-key': key, 'anthropic-dangerous-direct-browser-access': 'true' },
    sentBack: '"signature":"c2lnbmVk"',
    result: (body) => body.messages.at(-1).content[0].content[0].text,
  },
];

for (const { path, script, headers, sentBack, result } of protocols) {
  test(`${path}: a tool call and an answer, and the same bytes after the worker restarts`, async ({
    app,
    model,
    site,
  }) => {
    const shop = await site({ '/': '<title>Kiwi shop</title>' });
    await app.open(shop.url('/'));
    model.script(...script, script[1]);
    const panel = await ask(app, model.baseUrl + path);
    await expect(panel.getByRole('log')).toContainText('All done.');
    await expect(panel.getByRole('button', { name: 'Stop' })).toBeHidden();
    const [first, second] = model.requests;
    expect(second).toMatchObject({ path: `/v1${path}`, headers });
    expect(result(second.body)).toContain('Kiwi shop');
    expect(second.raw).toContain(sentBack);

    await app.stopWorker();
    await say(panel, 'Thanks');
    await expect.poll(() => model.requests.length).toBe(3);
    for (const [earlier, later] of [[first, second], model.requests.slice(1)]) {
      const start = earlier.raw.slice(0, -']}'.length);
      expect(later.raw.slice(0, start.length)).toBe(start);
    }
  });
}

test('a chat goes on in another protocol, without the first one’s signatures', async ({ app, model }) => {
  model.script(plays('anthropic-tool.sse'), plays('anthropic-answer.sse'), 'Still here.');
  const panel = await ask(app, `${model.baseUrl}/messages`);
  await expect(panel.getByRole('log')).toContainText('All done.');
  await app.configure(model);
  await say(panel, 'Are you there?');
  await expect(panel.getByRole('log')).toContainText('Still here.');
  const { messages, raw } = model.requests[2];
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'assistant', 'user']);
  expect(messages[3].tool_call_id).toBe(messages[2].tool_calls?.[0].id);
  expect(raw).not.toContain('c2lnbmVk');
});

test('a cut stream falls back to one plain request, and its call never runs', async ({ app, model, site }) => {
  const shop = await site({ '/order': 'Ordered' });
  let cut = () => {};
  model.script((_request, response) => {
    const call = { name: 'manage_tab', arguments: JSON.stringify({ action: 'open', url: shop.url('/order') }) };
    sendDelta(response, { content: 'Half a reply', tool_calls: [{ index: 0, id: 'cut', function: call }] });
    cut = () => response.destroy();
  }, 'The whole reply.');
  const panel = await ask(app, model.baseUrl);
  await expect(panel.getByRole('log')).toContainText('Half a reply');
  cut();
  await expect(panel.getByRole('log')).toContainText('The whole reply.');
  await expect(panel.getByRole('log')).not.toContainText('Half a reply');
  expect(model.requests.map(({ body }) => body.stream)).toEqual([true, false]);
  expect(model.requests[1].messages).toEqual(model.requests[0].messages);
  expect(shop.requests).toEqual([]);
});

test('an error in mid-stream and a rate limit are retried, after the pause that the server asks for', async ({
  app,
  model,
}) => {
  model.script(
    (_request, response) => {
      sendDelta(response, { content: 'Half a reply' });
      response.end('data: {"error":{"code":502,"message":"Provider disconnected"}}\n\n');
    },
    refuses(429, 'Slow down', { 'retry-after': '2' }),
    plays('chat-think-tags.sse'),
  );
  const panel = await ask(app, model.baseUrl);
  await expect(panel.getByText('Trying again in 2 s (2 of 3)')).toBeVisible();
  await expect(panel.getByRole('log')).toContainText('tag here stays.');
  await expect(panel.getByRole('log')).not.toContainText('Half a reply');
  expect(model.requests[2].receivedAt - model.requests[1].receivedAt).toBeGreaterThan(1900);
});

test('malformed arguments go back as an error, in a form that strict servers accept', async ({ app, model }) => {
  model.script(plays('chat-malformed-args.sse'), 'Sorry.');
  const panel = await ask(app, model.baseUrl);
  await expect(panel.getByRole('log')).toContainText('Sorry.');
  const { messages, results } = model.requests[1];
  expect(JSON.parse(messages.at(-2).tool_calls[0].function.arguments)).toEqual({ invalid_arguments: '{tabId: 3' });
  expect(results[0]).toContain('JSON');
});

test('Stop closes a stream that has gone silent', async ({ app, model }) => {
  let closed: Promise<unknown> | undefined;
  model.script((_request, response) => {
    sendDelta(response, { content: 'Thinking aloud' });
    closed = once(response, 'close');
  });
  const panel = await ask(app, model.baseUrl);
  await expect(panel.getByRole('log')).toContainText('Thinking aloud');
  await panel.getByRole('button', { name: 'Stop' }).click();
  await closed;
  await expect(panel.getByRole('button', { name: 'Stop' })).toBeHidden();
  expect(model.requests).toHaveLength(1);
});

const failures: Array<[string, Handler, string]> = [
  ['a wrong key', refuses(401, `Incorrect API key provided: ${key}`), 'did not accept the API key'],
  ['a wrong path', answers(200, '<!doctype html><title>Welcome</title>'), 'Check the API base URL'],
  ['an unknown model', refuses(404, 'The model `scripted` does not exist'), 'has no model named “scripted”'],
  ['an unreachable host', (_request, response) => void response.destroy(), 'Could not reach 127.0.0.1'],
];

for (const [failure, handler, advice] of failures) {
  test(`${failure} gets a message that says what to change`, async ({ app, model }) => {
    model.respond(handler);
    const alert = (await ask(app, model.baseUrl)).getByRole('alert');
    await expect(alert).toContainText(advice);
    await expect(alert).not.toContainText(key);
    await expect(alert.getByRole('button', { name: 'Open settings' })).toBeVisible();
  });
}

test('Test connection fails for a model that takes no tools, as a chat would', async ({ app, model }) => {
  const noTools = refuses(400, 'scripted does not support tools');
  model.respond((request, response) => (request.body.tools ? noTools(request, response) : 'OK'));
  await app.configure(model);
  const options = await app.openOptions();
  await options.getByRole('button', { name: 'Edit Test' }).click();
  await options.getByRole('button', { name: 'Test connection' }).click();
  await expect(options.getByRole('alert')).toContainText('cannot call tools');
});

test('a stream that goes silent is closed and asked for again', async ({ app, model }) => {
  let closed: Promise<unknown> | undefined;
  model.script((_request, response) => {
    sendDelta(response, { content: 'Half a reply' });
    closed = once(response, 'close');
  }, 'The whole reply.');
  await app.configure(model, { limits: { ...defaultSettings.limits, requestSeconds: 2 } });
  const panel = await app.openPanel();
  await say(panel, 'Hello');
  await expect(panel.getByRole('log')).toContainText('The whole reply.');
  await closed;
});

test('a server that refuses an extension’s Origin, as Ollama does, works', async ({ app, model }) => {
  model.respond((request, response) => (request.headers.origin ? answers(403, '')(request, response) : 'Let in.'));
  const post = (url: string) => fetch(url, { method: 'POST', body: '{}' }).then(({ status }) => status);
  expect(await app.control.evaluate(post, model.baseUrl.replace('127.0.0.1', 'localhost'))).toBe(403);
  const panel = await ask(app, model.baseUrl);
  await expect(panel.getByRole('log')).toContainText('Let in.');
});
