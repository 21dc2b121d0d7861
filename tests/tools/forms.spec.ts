import { join } from 'node:path';
import { build } from 'esbuild';
import { projectDir } from '../../scripts/lib/paths.ts';
import { expect, logOf, refOf, test } from './support.ts';

/** A route that serves a fixture bundled with its libraries. */
async function bundled(file: string) {
  const entryPoints = [join(projectDir, 'testdata/sites', file)];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, minify: true, tsconfigRaw: {} });
  return { '/app.js': outputFiles[0].text };
}

const fields = (values) => ({ fields: Object.entries(values).map(([text, value]) => ({ text, value })) });

test('every kind of field takes its value', async ({ visit }) => {
  const { page, agent } = await visit(`<form>
    <label>Name <input name="name" value="old" onchange="log.push(value)"></label>
    <table><tr><td>Notes:<td><textarea name="notes"></textarea></table>
    <label>Size <select name="size"><option>Small<option value="l">Large</select></label>
    <label>Tags <select name="tags" multiple><option>A<option>B<option>C</select></label>
    <label>Gift <input type="checkbox" name="gift" style="display: none"></label>
    <label><input type="checkbox" name="news" checked> News</label>
    <label><input type="radio" name="ship" value="post"> Post</label><label><input type="radio" name="ship" value="air"> Air</label>
    <label>Day <input type="date" name="day"></label> <label>Level <input type="range" name="level"></label>
    <label>Coupon <input name="coupon" value="x"></label>
    <label>Count <input type="number" name="count" onchange="log.push(value)"></label></form>`);
  const values = {
    Name: '李雷 😀',
    Notes: 'a\nb',
    Size: 'large',
    Tags: 'A, C',
    Gift: 'true',
    News: 'false',
    Day: '2031-02-03',
    Level: '70',
    Coupon: '',
    Count: '3',
  };
  const reply = await agent.call('fill_form', {
    fields: [{ selector: '[name=ship]', value: 'Air' }, ...fields(values).fields],
  });
  expect(reply).toBe('Set 11 fields.');
  expect(await page.evaluate(() => decodeURIComponent(`${new URLSearchParams(new FormData(document.forms[0]))}`))).toBe(
    'name=李雷+😀&notes=a\nb&size=l&tags=A&tags=C&gift=on&ship=air&day=2031-02-03&level=70&coupon=&count=3',
  );
  expect(await logOf(page)).toEqual(['李雷 😀', '3']);
  await agent.call('keyboard_input', { key: 'Tab' });
  expect(await logOf(page)).toEqual(['李雷 😀', '3']);
});

test('a value that a field refuses or alters is reported', async ({ visit }) => {
  const { page, agent } = await visit(`
    <input aria-label="Code" maxlength="3"> <input aria-label="Locked" readonly value="x"> <input aria-label="Day" type="date">
    <input aria-label="Phone" oninput="value = value.replace(/\\D/g, '').replace(/(\\d{3})(\\d+)/, '($1) $2')">
    <select aria-label="Size"><option>Small<option disabled>Large</select>
    <input type="checkbox" aria-label="Stuck" onclick="return false">`);
  const fill = (values) => agent.call('fill_form', fields(values));
  expect(await fill({ Code: '12345' })).toMatch(/did not keep[\s\S]*= "123"/);
  expect(await fill({ Stuck: 'true' })).toContain('did not keep');
  expect(await fill({ Phone: '5551234' })).toMatch(/^Set the field[\s\S]*\(555\) 1234/);
  expect(await fill({ Day: '3 Feb' })).toContain('YYYY-MM-DD');
  expect(await fill({ Size: 'Huge' })).toMatch(/No option matches[\s\S]*Small/);
  expect(await agent.call('interact_element', { text: 'Size' })).toContain('fill_form');
  expect(await fill({ Size: 'Large' })).toContain('disabled');
  expect(await fill({ Code: '7', Locked: 'y', Phone: '1' })).toMatch(/Field 2 .*before it.*read-only/);
  const values = await page.locator('input').evaluateAll((all) => all.map(({ value }) => value));
  expect(values).toEqual(['7', 'x', '', '(555) 1234', 'on']);
});

test('React keeps what is filled, and its plain elements with handlers are listed', async ({ visit }) => {
  const { page, agent } = await visit(
    '<div id="root"></div><script src="/app.js"></script>',
    await bundled('react-form.jsx'),
  );
  await agent.call('fill_form', fields({ Name: 'Ada', Size: 'Large', Gift: 'true', Day: '2031-02-03', Level: '8' }));
  await agent.call('keyboard_input', { targetText: 'Name', text: ' L.' });
  await agent.call('interact_element', { ref: refOf(await agent.call('query_elements'), 'clickable Save') });
  expect(await logOf(page)).toEqual([{ name: 'Ada L.', size: 'Large', gift: true, day: '2031-02-03', level: '8' }]);
});

test('ProseMirror takes a value, typing and chords', async ({ visit }) => {
  const { page, agent } = await visit(
    '<div id="root"></div><script src="/app.js"></script>',
    await bundled('prosemirror.js'),
  );
  const ref = refOf(await agent.call('query_elements'), 'textbox Story = "Draft"');
  expect(await agent.call('fill_form', { fields: [{ ref, value: 'One\nTwo' }] })).toContain('Set the field.');
  await agent.call('keyboard_input', { ref, key: 'Control+b' });
  await agent.call('keyboard_input', { text: 'bold' });
  expect(await page.evaluate('view.state.doc.toString()')).toBe(
    'doc(paragraph("One"), paragraph("Two", strong("bold")))',
  );
});

test('keys are real, and an Enter that submits nothing says so', async ({ visit }) => {
  const { page, agent, server } = await visit(
    `<input id="loose" onkeydown="log.push([event.key, event.keyCode, event.isTrusted].join())">
     <form action="/found"><input name="q" type="email" value="a@"></form>`,
    { '/found': '<p>3 results</p>' },
  );
  await agent.call('keyboard_input', { selector: '#loose', text: 'A1' });
  expect(await agent.call('keyboard_input', { key: 'Enter' })).toContain('Unconfirmed');
  expect(await logOf(page)).toEqual(['A,65,true', '1,49,true', 'Enter,13,true']);
  await agent.call('keyboard_input', { key: 'a', ctrlKey: true });
  await agent.call('keyboard_input', { key: 'Backspace' });
  await expect(page.locator('#loose')).toHaveValue('');
  expect(await agent.call('keyboard_input', { key: 'Hyper+x' })).toContain('Unknown modifier');
  expect(await agent.call('keyboard_input', { key: 'Control+V' })).toContain('not allowed');
  expect(await agent.call('keyboard_input', { selector: '[name=q]', key: 'Enter' })).toContain('invalid:');
  expect(await agent.call('keyboard_input', { selector: '[name=q]', text: 'b.c', key: 'Enter' })).toContain(
    '3 results',
  );
  expect(server.requests.at(-1).url).toBe('/found?q=a%40b.c');
});

test('a value as a sheet shows it is converted only where the field’s type calls for it', async ({ visit }) => {
  const { page, agent } = await visit(`<input aria-label="Price" type="number"> <input aria-label="Note">
    <input aria-label="Rate" inputmode="decimal"> <input aria-label="Day" type="date"> <input aria-label="At" type="time">
    <input aria-label="Born" placeholder="MM/DD/YYYY"> <input type="checkbox" aria-label="Paid">
    <input aria-label="Digits" oninput="value = value.replace(/\\D/g, '')"> <input aria-label="Short" maxlength="5">
    <input aria-label="Capped" type="number" onblur="value = Math.min(value, 10)">`);
  const fill = (values) => agent.call('fill_form', fields(values));
  await fill({
    Price: '$1,234.50',
    Note: '$80.00',
    Rate: '12%',
    Day: '2-Mar-27',
    At: '9:30 PM',
    Born: '2027年3月2日',
    Paid: '是',
  });
  const values = await page.locator('input').evaluateAll((all) => all.map(({ value, checked }) => checked || value));
  expect(values.slice(0, 7)).toEqual(['1234.50', '$80.00', '12', '2027-03-02', '21:30', '03/02/2027', true]);
  expect(await fill({ Day: '01/02/2027' })).toContain('"01/02/2027" is not one, or is not clear');
  for (const altered of [{ Digits: '12,5' }, { Short: 'Hello!' }, { Capped: '11' }])
    expect(await fill(altered)).toContain('did not keep');
  await fill({ Short: '' });
  expect(await agent.call('keyboard_input', { targetText: 'Short', text: 'Hello!', key: 'Enter' })).toContain(
    'the key was not pressed',
  );
});
