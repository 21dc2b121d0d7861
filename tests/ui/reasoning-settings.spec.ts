import { defaultPrompt } from '../../extension/generated/wire.gen.ts';
import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { button, chat, field, saved } from './options.ts';

test('the prompt, the temperature and the limit on history reach the model', async ({ app, model }) => {
  const options = await app.openOptions();
  const prompt = field(options, 'System prompt');
  await prompt.fill('Answer in rhyme.');
  await app.configure(model, { systemPrompt: 'From another page.', temperature: 0.45 });
  await expect(options.getByRole('radio', { name: '0.45' })).toBeChecked();
  await expect(prompt).toHaveValue('Answer in rhyme.');
  await options.getByRole('slider').press('ArrowRight');
  await field(options, 'Thinking effort').selectOption('Low');
  await field(options, 'History to send').fill('1');
  await options.keyboard.press('Enter');
  await saved(options, 'History to send');

  model.script('One.', 'Two.', 'Three.');
  const panel = await chat(app, 'Teapot', 'One.');
  expect(textOf(model.requests[0].messages[0])).toContain('Answer in rhyme.');
  expect(model.requests[0].raw).not.toContain(defaultPrompt);
  expect(model.requests[0].body).toMatchObject({ temperature: 0.5, reasoning_effort: 'low' });
  await panel.send('Kettle');
  await panel.answered('Two.');

  await options.getByRole('radio', { name: 'Default' }).check();
  await field(options, 'Thinking effort').selectOption('Left to the provider');
  const own = await prompt.inputValue();
  await button(options, 'Reset to default').click();
  await button(options, 'Undo the reset').click();
  await expect(prompt).toHaveValue(own);
  await button(options, 'Reset to default').click();
  await expect(prompt).toHaveValue(defaultPrompt);
  await panel.send('Cup');
  await panel.answered('Three.');
  const { raw, body } = model.requests[2];
  expect(raw).toContain(defaultPrompt);
  expect(raw).toContain('Kettle');
  expect(raw).not.toContain('Teapot');
  expect(body.temperature).toBeUndefined();
  expect(body.reasoning_effort).toBeUndefined();
});

test('the default prompt and a client’s default name read in Chinese, and the model is sent the same @long', async ({
  app,
  model,
  agentd,
}) => {
  await app.configure(model, { language: 'zh', systemPrompt: '押韵。' });
  const options = await app.openOptions();
  const prompt = field(options, '系统提示词');
  await button(options, '恢复默认').click();
  await expect(prompt).toHaveValue(/^你是 Outrigger/);
  await prompt.fill(`${await prompt.inputValue()} `);
  await prompt.blur();
  await expect(prompt).toHaveValue(/。$/);
  await app.call('send', { chat: 'in-chinese', id: 'm', text: '你好' });
  await expect.poll(() => model.requests[0]?.raw).toContain(defaultPrompt);
  expect(model.requests[0].raw).not.toContain('你是');

  const daemon = await agentd();
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  await expect(options.getByPlaceholder('MCP 客户端')).toBeVisible();
  await button(options, '创建令牌').click();
  await expect(options.locator('#agents')).toContainText('Bearer otr_');
  await options.locator('summary', { hasText: '访问权限' }).click();
  await expect(options.locator('#files')).toContainText('MCP 客户端');
});

test('preselection and reflection go to the helper model, by the thresholds set @long', async ({ app, model }) => {
  const [main] = settingsFor(model).providers;
  await app.configure(model, {
    providers: [main, { ...main, id: 'b', apiKey: 'sk-helper', models: [{ name: 'cheap' }] }],
  });
  const options = await app.openOptions();
  await field(options, 'Helper model').selectOption({ label: 'cheap' });
  await options.getByRole('radio', { name: 'By a model' }).check();
  await expect(field(options, 'Rounds')).toBeHidden();
  await field(options, 'Check the work').check();
  await field(options, 'Pass from').fill('11');
  await options.keyboard.press('Enter');
  await expect(options.getByRole('alert')).toContainText('from 0 to 10');
  await expect(field(options, 'Pass from')).toHaveValue('11');
  await audit(options, 'reflection');
  await field(options, 'Pass from').fill('8.5');
  await field(options, 'Rounds').fill('1');
  await options.keyboard.press('Enter');
  await saved(options, 'Rounds');

  // An 8 would pass by default, and two rounds would follow a failure.
  const aspects = ['completeness', 'accuracy', 'relevance', 'toolUse', 'clarity', 'safety', 'efficiency'];
  const scores = JSON.stringify(Object.fromEntries(aspects.map((aspect) => [aspect, 8])));
  model.script('{"tools":["manage_tab"]}', 'Draft.', scores, 'Revised.', scores);
  await chat(app, 'Tidy my tabs', 'Revised.');
  const [helper, worker] = ['cheap Bearer sk-helper', 'scripted Bearer sk-test'];
  const calls = model.requests.map(({ body, headers }) => `${body.model} ${headers.authorization}`);
  expect(calls).toEqual([helper, worker, helper, worker, helper]);
});
