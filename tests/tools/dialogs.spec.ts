import { expect, html, logOf, test } from './support.ts';

test('an alert is acknowledged, and a confirm or prompt waits for the model', async ({ visit }) => {
  const { page, agent } = await visit(`
    <button onclick="alert('Saved'); log.push('alerted')">Save</button>
    <button onclick="log.push(confirm('Delete all?'))">Delete</button>
    <button onclick="log.push(prompt('New name?')); this.after('Renamed')">Rename</button>`);
  expect(await agent.call('handle_dialog', { action: 'accept' })).toContain('No dialog');
  expect(await agent.call('interact_element', { text: 'Save' })).toContain('Alert: "Saved"');
  for (const action of ['dismiss', 'accept']) {
    expect(await agent.call('interact_element', { text: 'Delete' })).toMatch(/handle_dialog[\s\S]*Delete all\?/);
    expect(await agent.call('query_elements')).toContain('handle_dialog');
    await agent.call('handle_dialog', { action });
  }
  await agent.call('interact_element', { text: 'Rename' });
  expect(await agent.call('handle_dialog', { action: 'accept', text: 'Ada' })).toContain('Renamed');
  expect(await logOf(page)).toEqual(['alerted', false, true, 'Ada']);
});

test('a page that asks before it is left is stayed on or left, as the model says', async ({ visit }) => {
  const { page, agent, server } = await visit(
    '<input aria-label="Draft"><script>onbeforeunload = () => true</script>',
    {
      '/away': html('<p>Elsewhere</p>'),
    },
  );
  await agent.call('keyboard_input', { targetText: 'Draft', text: 'x' });
  const leave = () => agent.call('manage_tab', { action: 'navigate', url: server.url('/away') });
  expect(await leave()).toContain('asks whether to leave');
  await agent.call('handle_dialog', { action: 'dismiss' });
  await expect(page.getByLabel('Draft')).toHaveValue('x');
  expect(await agent.call('manage_tab', { action: 'close' })).toContain('asks whether to leave');
  await agent.call('handle_dialog', { action: 'dismiss' });
  await leave();
  expect(await agent.call('handle_dialog', { action: 'accept' })).toContain('Elsewhere');
  await expect(page).toHaveURL(server.url('/away'));
});

test('a dialog in the middle of a form is not reported as a filled form', async ({ visit }) => {
  const { page, agent } = await visit(
    `<input type="checkbox" aria-label="Wipe" onclick="return confirm('Sure?')"><input aria-label="Name">`,
  );
  const fields = [
    { text: 'Wipe', value: 'true' },
    { text: 'Name', value: 'Ada' },
  ];
  expect(await agent.call('fill_form', { fields })).toMatch(/Stopped at field 1[\s\S]*Sure\?/);
  await agent.call('handle_dialog', { action: 'accept' });
  await expect(page.getByLabel('Wipe')).toBeChecked();
  await expect(page.getByLabel('Name')).toHaveValue('');
});
