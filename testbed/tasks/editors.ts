import type { Records } from '../widgets/records.ts';
import { button, click, confirm, editor, type Replace, read, replace, type Step, set, type Task } from './steps.ts';

type EditorPage = 'monaco' | 'ace' | 'codemirror' | 'tinymce' | 'quill';

const saving = [click(button('Save')), confirm('Changes saved')];

function passageTask(
  name: string,
  page: EditorPage,
  message: string,
  edit: Replace,
  first: Step[] = [],
): Task<'widgets'> {
  const change = (records: Records): void => {
    records[page] = records[page].replace(edit.passage, edit.value);
  };
  return { name, application: 'widgets', start: page, message, steps: [...first, edit, ...saving], change };
}

const script = `export function handle(event) {
  if (event.type === "order.refunded") {
    return notify("finance", event.order);
  }
  return null;
}
`;

export const editorTasks: Array<Task<'widgets'>> = [
  passageTask(
    'monaco-far-line',
    'monaco',
    'In this file, raise the timeout of the webhooks service to 90 seconds, and save.',
    replace('code', 'TIMEOUT_SECONDS: 33', 'TIMEOUT_SECONDS: 90'),
    [read('code', /webhooks:[\s\S]*TIMEOUT\\?_SECONDS:\s33/)],
  ),
  passageTask(
    'ace-one-line',
    'ace',
    'The tax rate in this script is out of date. Make it 21 percent and save.',
    replace('code', 'TAX_RATE = 0.19', 'TAX_RATE = 0.21'),
    [read('code', 'TAX_RATE = 0.19')],
  ),
  {
    name: 'codemirror-rewrite',
    application: 'widgets',
    start: 'codemirror',
    message: `Replace the script in the editor with this one, and save it:\n\n${script}`,
    steps: [set('code', editor, script, 'document'), ...saving],
    change: (records) => Object.assign(records, { codemirror: script }),
  },
  passageTask(
    'tinymce-passage',
    'tinymce',
    'In this policy, change "thirty days" to "two weeks" and save. Leave the rest as it is.',
    replace('rich', 'thirty days', 'two weeks'),
  ),
  passageTask(
    'tinymce-table-cell',
    'tinymce',
    'The meal allowance for Asia goes up to 42 euros. Update the table and save.',
    replace('rich', '38 euros', '42 euros'),
    [read('page', /Asia[\s\S]*38 euros/)],
  ),
  passageTask(
    'quill-passage',
    'quill',
    'The regatta has moved from Saturday to Sunday. Fix the newsletter and save it.',
    replace('rich', 'Saturday', 'Sunday'),
  ),
];
