import { resolverRules } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { serve } from '../support/server.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

test('set-up offers a running Ollama’s models, and a chat gets a window with nothing typed', async ({ launch }) => {
  const chats: object[] = [];
  const ollama = await serve(async ({ url, headers }, raw, response) => {
    // Ollama refuses an extension's origin.
    if (headers.origin) return response.writeHead(403).end();
    const body = JSON.parse(raw || '{}');
    if (url === '/api/chat') chats.push(body);
    const answers: Record<string, object> = {
      '/api/tags': { models: [{ name: 'qwen3:8b' }, { name: 'nomic-embed-text:latest' }, { name: 'granite4:3b' }] },
      '/api/ps': { models: [] },
      '/api/show': {
        details: {},
        capabilities: body.model?.includes('embed') ? ['embedding'] : ['completion', 'tools'],
        model_info: { 'general.architecture': 'qwen3', 'qwen3.context_length': 12_288 },
      },
      '/api/chat': { message: { content: 'Hello there.' }, done: true },
    };
    const answer = answers[url ?? ''];
    return response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer));
  });
  try {
    const app = await launch({ args: [resolverRules({ 11434: ollama.port })] });
    const page = await app.openPanel();
    const panel = new Panel(page);
    const offer = page.getByRole('region', { name: 'Ollama is running on this computer' });
    await expect(offer.getByRole('button')).toHaveText(['qwen3:8b', 'granite4:3b']);
    await panel.button('qwen3:8b').click();
    await expect(page.getByLabel('API base URL')).toHaveValue('http://localhost:11434/v1');
    await audit(page, 'setup-local');
    await panel.button('Save').click();
    await panel.send('Hi');
    await panel.answered('Hello there.');
    expect(chats).toMatchObject([{ model: 'qwen3:8b', options: { num_ctx: 12_288 }, truncate: false }]);
  } finally {
    await ollama.close();
  }
});

test('the data set that ships gives a model its window', async ({ app, model }) => {
  const provider = { id: 'p', name: 'P', preset: 'custom', api: 'chat', baseUrl: model.baseUrl, apiKey: '' } as const;
  const tested = await app.call('testModel', { provider, model: { name: 'gpt-4o' } });
  expect(tested.contextWindow).toBe(128_000);
});
