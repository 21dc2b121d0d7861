import { expect, logOf, test } from './support.ts';

test('an HTML5 drag carries its data to a target that is out of view', async ({ visit }) => {
  const { page, agent } = await visit(`
    <h2>To do</h2><p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Write</p>
    <p>Nowhere</p><p style="height: 1500px"></p>
    <div ondragover="event.preventDefault()"
      ondrop="log.push(event.dataTransfer.getData('text'), event.isTrusted); this.append(card)"><h2>Done</h2></div>`);
  expect(await agent.call('drag_drop', { sourceText: 'Write', targetText: 'Nowhere' })).toContain('did not accept');
  const reply = await agent.call('drag_drop', { sourceSelector: '#card', targetText: 'Done' });
  expect(await logOf(page)).toEqual(['card', true]);
  expect(reply).toMatch(/order:[\s\S]*# Done\n\d+ clickable Write/);
});

test('a pointer-driven drag goes to a target, or by a distance', async ({ visit }) => {
  const { page, agent } = await visit(`
    <style>div { position: fixed; width: 40px; height: 40px }</style>
    <div id="knob" style="left: 0; top: 0; z-index: 1" onpointerdown="this.setPointerCapture(event.pointerId)"
      onpointermove="if (event.buttons) Object.assign(style, { left: event.x - 20 + 'px', top: event.y - 20 + 'px' })"
      onpointerup="log.push([offsetLeft, offsetTop])"></div>
    <div id="goal" style="left: 300px; top: 200px"></div>`);
  await agent.call('drag_drop', { sourceSelector: '#knob', targetSelector: '#goal' });
  await agent.call('drag_drop', { sourceSelector: '#knob', x: -100 });
  expect(await agent.call('drag_drop', { sourceSelector: '#knob' })).toContain('a target or a distance');
  expect(await logOf(page)).toEqual([
    [300, 200],
    [200, 200],
  ]);
});
