import { expect, logOf, test } from './support.ts';

test('native, ARIA, plain, searching and virtual dropdowns', async ({ app, site, puppet }) => {
  const page = await app.open((await site()).url('/dropdowns.html'));
  const agent = await puppet(page, { approve: 'chat' });
  const choices = { Size: 'Large', Fruit: 'Pear', 'Pick a colour': 'Green', City: 'Lima', Year: '2001' };
  for (const [text, optionText] of Object.entries(choices)) {
    expect(await agent.call('select_dropdown', { text, optionText })).toMatch(/^Selected/);
  }
  expect(await agent.call('fill_form', { fields: [{ text: 'Fruit', value: 'Apple' }] })).toMatch(/^Set the field/);
  const missing = await agent.call('select_dropdown', { triggerSelector: '#fruit', optionText: 'Plum', timeout: 1 });
  expect(missing).toMatch(/No option matches[\s\S]*Pear tart/);
  expect(await logOf(page)).toEqual(['Large', 'Pear', 'Green', 'Lima, Peru', '2001', 'Apple']);
});

const note = `<script>const note = async ([file]) => log.push([file.name, file.type, await file.text()])</script>`;

test('a file goes to a field, a hidden field, a drop zone and a button that makes its own field', async ({ visit }) => {
  const { page, agent } = await visit(`${note}
    <label>Report <input type="file" accept=".csv" onchange="note(files)"></label>
    <div><button>Browse</button><input type="file" hidden onchange="note(files)"></div>
    <p ondragover="event.preventDefault()" ondrop="note(event.dataTransfer.files)">Drop here</p><p>Plain</p>
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { note(this.files) } }).click()">Attach</button>`);
  const upload = (text, fileName, fileContent) => agent.call('file_upload', { text, fileName, fileContent });
  expect(await upload('Report', 'a.exe', 'x')).toMatch(/only these kinds[\s\S]*\.csv/);
  expect(await upload('Plain', 'a.txt', 'x')).toContain('no file field or drop zone');
  expect(await upload('Report', 'a.csv')).toContain('This chat has none');
  expect(await agent.call('interact_element', { text: 'Attach' })).toContain('call file_upload');
  expect(await upload('Report', 'a.csv', '名,1')).toContain('= "a.csv"');
  await upload('Browse', 'b.png', 'data:image/png;base64,UE5H');
  await upload('Drop here', 'c.json', '{}');
  await upload('Attach', 'd.txt', 'hello');
  await expect
    .poll(() => logOf(page))
    .toEqual([
      ['a.csv', 'text/csv', '名,1'],
      ['b.png', 'image/png', 'PNG'],
      ['c.json', 'application/json', '{}'],
      ['d.txt', 'text/plain', 'hello'],
    ]);
});

test('an attachment of the chat is uploaded by its name', async ({ app, site, puppet }) => {
  const server = await site({
    '/': '<form method="post" action="/sent" enctype="multipart/form-data"><input type="file" name="cv"><button>Send</button></form>',
  });
  const file = { id: crypto.randomUUID(), name: 'cv.txt', type: 'text/plain', size: 9 };
  await app.control.evaluate(async ({ id, type }) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('outrigger'));
    await done(
      database
        .transaction('files', 'readwrite')
        .objectStore('files')
        .put(new Blob(['My career'], { type }), id),
    );
    database.close();
  }, file);
  const agent = await puppet(await app.open(server.url()), { approve: 'chat', attachments: [file] });
  await agent.call('file_upload', { fileName: 'cv.txt' });
  await agent.call('interact_element', { text: 'Send' });
  expect(server.requests.at(-1).body).toMatch(/filename="cv.txt"[\s\S]*My career/);
});

test("a command is run though its menu's button bears the same name", async ({ visit }) => {
  const { page, agent } = await visit(`<button aria-haspopup="menu" onclick="menu.hidden = false">Export</button>
    <div id="menu" role="menu" hidden><p role="menuitem" onclick="log.push('export'); menu.hidden = true">Export</p></div>`);
  await agent.call('select_dropdown', { text: 'Export', optionText: 'Export' });
  expect(await logOf(page)).toEqual(['export']);
});
