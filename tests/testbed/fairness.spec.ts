// The benchmark's figures mean something only if the player keeps its rules and the referee can find fault.
import { expect, test } from '@playwright/test';
import type { Call, Seat } from '../../testbed/player/dialect.ts';
import { ThisBuild } from '../../testbed/player/outrigger.ts';
import { Player } from '../../testbed/player/player.ts';
import { Referee } from '../../testbed/referee.ts';
import { button, click, fill, read, replace, type Step } from '../../testbed/tasks/steps.ts';

const outline = '1 textbox Town\n2 button Save\n3 textbox Editor content';

/** Plays `steps` against tools that give each call the next reply, and leave the field "town" with the value beside it. */
async function playAgainst(opening: string, steps: Step[], ...script: Array<[reply: string, town?: string]>) {
  const requests: string[][] = [];
  let town = '';
  const seat: Seat = {
    opening,
    offers: (tool) => tool !== 'extract_data',
    async answer(calls: Call[], beforeAction) {
      requests.push(calls.map(([tool]) => tool));
      const replies = [];
      for (const index of calls.keys()) {
        await beforeAction(index);
        const [reply = '', value = town] = script.shift() ?? [];
        town = value;
        replies.push(reply);
      }
      return replies;
    },
    size: () => 0,
    preamble: () => 0,
    leave: async () => {},
  };
  const referee = new Referee(async () => ({ address: '', stored: {}, values: { town } }));
  const player = new Player(seat, new ThisBuild(), referee);
  const error = await player.play(steps).catch(String);
  return { requests, billed: player.requests, error, contradictions: referee.contradictions };
}

const setTown = fill('Town', 'Brest', 'town');

test('the player batches what was shown, looks for what was not, and pays for its final answer', async () => {
  const steps = [setTown, click(button('Save'))];
  const shown = await playAgainst(outline, steps, ['Set the field.', 'Brest'], ['Clicked.']);
  expect(shown).toEqual({ requests: [['fill_form', 'interact_element']], billed: 2, contradictions: [] });
  const unseen = await playAgainst('', steps, [outline], ['Set the field.', 'Brest'], ['Clicked.']);
  expect(unseen.requests).toEqual([['query_elements'], ['fill_form', 'interact_element']]);
});

test('the player may not name a passage that nothing has shown', async () => {
  const { requests, error } = await playAgainst(outline, [replace('code', 'RETRIES = 3', 'RETRIES = 5')]);
  expect(requests).toEqual([]);
  expect(error).toContain('nothing has shown');
});

test('the referee finds each kind of false report about an action', async () => {
  const faults = async (reply: string, town: string) =>
    (await playAgainst(outline, [setTown], [reply, town])).contradictions;
  expect(await faults('Set the field.', 'Bre')).toEqual(['fill_form: success claimed, but town is "Bre"']);
  expect(await faults('Error: It did not keep the value.', 'Brest')).toEqual([
    'fill_form: failure claimed, but town is "Brest"',
  ]);
  expect(await faults('Set the field. Nothing changed.', 'Brest')).toEqual([
    'fill_form: "Nothing changed", but something did',
  ]);
  expect(await faults('The value is unconfirmed.', 'Bre')).toEqual([]);
});

test('a tool that was not offered costs a request, and part of a table must be called a part', async () => {
  const readTable = (hint: string) =>
    playAgainst('', [read('grid', 'SO-1', 'SO-2')], ['Ready'], [`<data>\nSO-1\n</data>${hint}`]);
  const silent = await readTable('');
  expect(silent.requests.slice(0, 2)).toEqual([['find_tools'], ['extract_data']]);
  expect(silent.contradictions).toEqual(['extract_data: 1 of 2 rows given as the whole']);
  expect((await readTable('1 row is missing.')).contradictions).toEqual([]);
});
