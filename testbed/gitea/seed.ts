import { account } from '../application.ts';
import { type Api, repository } from './api.ts';

const people = ['bruno', 'keiko'];
const labels = { bug: 'ee0701', documentation: '0075ca', enhancement: '84b6eb', question: 'cc317c', urgent: 'ff8800' };

const files = {
  'README.md':
    '# Tides\n\nPredicts the tides of a harbour from its gauge readings.\n\nRun `python fetch.py` to begin.\n',
  'fetch.py': `import time
import urllib.request

RETRIES = 3


def fetch(url):
    for attempt in range(RETRIES):
        try:
            with urllib.request.urlopen(url) as response:
                return response.read()
        except OSError:
            time.sleep(1)
    raise RuntimeError("the gauge does not answer")
`,
};

const issues: Array<[title: string, body: string, label?: keyof typeof labels]> = [
  ['Support the gauge at Brest', 'Its readings come every ten minutes.', 'enhancement'],
  ['Wrong height after the clock change', 'Heights are an hour late on the last Sunday of March.', 'bug'],
  ['Explain the chart datum', 'The README never says what zero means.', 'documentation'],
  ['Can it run offline?', 'We have no signal past the breakwater.', 'question'],
  ['Crash on an empty reading', 'A blank line in the feed ends the program.'],
  ['Export to a calendar', 'High and low water as calendar events.', 'enhancement'],
  ['Typo in the help text', 'It says "tied" for "tide".'],
  ['Slow start with ten years of data', 'Loading takes a minute.', 'bug'],
  ['Which licence applies?', 'I cannot find one.', 'question'],
  ['Show the moon phase', 'It would explain the spring tides.'],
  ['Metres and feet are mixed', 'The table is in metres and the chart in feet.', 'bug'],
  ['Add a dark theme', 'The chart is blinding at night.'],
];

const discussion = [
  'I see the same with the Dover readings.',
  'The time goes into parsing dates. With version 2.4.1 of the parser it takes six seconds.',
  'Thanks, I will try that.',
];

export async function seedPeople(api: Api): Promise<void> {
  for (const username of people) {
    await api('POST', '/admin/users', { username, email: `${username}@harbour.example`, password: account.password });
  }
}

export async function seedRepository(api: Api): Promise<void> {
  const post = <T>(path: string, body: object): Promise<T> => api<T>('POST', repository + path, body);
  await api('POST', '/user/repos', { name: 'tides', description: 'Tide tables', default_branch: 'main' });
  await post('/contents', {
    message: 'Fetch the readings',
    files: Object.entries(files).map(([path, text]) => ({ operation: 'create', path, content: btoa(text) })),
  });
  for (const name of people) await api('PUT', `${repository}/collaborators/${name}`, { permission: 'write' });
  const ids: Record<string, number> = {};
  for (const [name, color] of Object.entries(labels)) {
    ids[name] = (await post<{ id: number }>('/labels', { name, color })).id;
  }
  await post('/milestones', { title: 'Spring release' });
  for (const [title, body, label] of issues) await post('/issues', { title, body, labels: label ? [ids[label]] : [] });
  for (const body of discussion) await post('/issues/8/comments', { body });
}
