import { home } from '../gitea/api.ts';
import {
  button,
  click,
  confirm,
  editor,
  field,
  fill,
  link,
  one,
  open,
  option,
  read,
  replace,
  set,
  type Task,
  tick,
  toggle,
} from './steps.ts';

const issues = `${home}/issues`;
const comment = field(['Leave a comment', 'content']);
/** Gitea stores a menu's choices at a click elsewhere, and then loads the page again. */
const closeMenu = open(button('Write'));
const helper = `def metres(feet):
    if feet is None:
        return None
    return round(feet * 0.3048, 2)
`;

export const giteaTasks: Array<Task<'gitea'>> = [
  {
    name: 'gitea-label-and-assign',
    application: 'gitea',
    start: issues,
    message: 'Label the issue "Crash on an empty reading" as a bug and assign it to keiko.',
    steps: [
      open(link('Crash on an empty reading')),
      open(button('Labels')),
      click(option('bug')),
      closeMenu,
      open(button('Assignees')),
      click(option('keiko')),
      closeMenu,
      confirm(/assigned/),
    ],
    change: (state) =>
      Object.assign(one(state.issues, { title: 'Crash on an empty reading' }), {
        labels: ['bug'],
        assignees: ['keiko'],
      }),
  },
  {
    name: 'gitea-comment-and-close',
    application: 'gitea',
    start: issues,
    message: 'Answer "Which licence applies?" with "It is under the MIT licence." and close it.',
    steps: [
      open(link('Which licence applies?')),
      fill(comment, 'It is under the MIT licence.'),
      click(button(['Close Issue', 'Close with Comment'])),
      confirm(/closed this issue|Reopen/),
    ],
    change: (state) =>
      Object.assign(one(state.issues, { title: 'Which licence applies?' }), {
        state: 'closed',
        comments: ['It is under the MIT licence.'],
      }),
  },
  {
    name: 'gitea-new-issue',
    application: 'gitea',
    start: home,
    message: 'Open an issue in this repository titled "Gauge at Calais is offline", saying "No readings since Monday."',
    steps: [
      open(link('Issues 12')),
      open(button('New Issue')),
      fill('Title', 'Gauge at Calais is offline', 'title'),
      fill(comment, 'No readings since Monday.', 'content'),
      click(button('Create Issue')),
      confirm('#13'),
    ],
    change: (state) =>
      state.issues.push({
        title: 'Gauge at Calais is offline',
        body: 'No readings since Monday.',
        state: 'open',
        labels: [],
        assignees: [],
        milestone: '',
        comments: [],
      }),
  },
  {
    name: 'gitea-bulk-close',
    application: 'gitea',
    start: issues,
    message: 'We will not do "Show the moon phase" or "Add a dark theme". Close both.',
    steps: [
      tick(toggle(undefined, 'Show the moon phase')),
      tick(toggle(undefined, 'Add a dark theme')),
      click(button('Close')),
      confirm('2 Closed'),
    ],
    change(state) {
      for (const title of ['Show the moon phase', 'Add a dark theme']) one(state.issues, { title }).state = 'closed';
    },
  },
  {
    name: 'gitea-rename-issue',
    application: 'gitea',
    start: `${issues}/7`,
    message: 'Rename this issue to "Help text says tied for tide".',
    steps: [
      open(button('Edit')),
      fill(field(), 'Help text says tied for tide'),
      click(button('Save')),
      confirm('changed title'),
    ],
    change: (state) =>
      Object.assign(one(state.issues, { title: 'Typo in the help text' }), { title: 'Help text says tied for tide' }),
  },
  {
    name: 'gitea-edit-and-commit',
    application: 'gitea',
    start: home,
    message: 'In fetch.py, raise the retries from 3 to 5. Commit it to main as "Retry five times".',
    steps: [
      open(link('fetch.py')),
      open(link('Edit File')),
      read('code', 'RETRIES = 3'),
      replace('code', 'RETRIES = 3', 'RETRIES = 5', 'content'),
      fill(field(['Update fetch.py', 'commit_summary']), 'Retry five times', 'commit_summary'),
      click(button('Commit Changes')),
      confirm('Retry five times'),
    ],
    change(state) {
      state.files['fetch.py'] = state.files['fetch.py']?.replace('RETRIES = 3', 'RETRIES = 5') ?? '';
      state.lastCommit = 'Retry five times';
    },
  },
  {
    name: 'gitea-new-file',
    application: 'gitea',
    start: home,
    message: `Add a file units.py to this repository, committed to main as "Convert feet", with this code:\n\n${helper}`,
    steps: [
      open(button('Add File')),
      open(option('New File')),
      fill('Name your file', 'units.py', 'tree_path'),
      set('code', editor, helper, 'content'),
      fill(field(['Add', 'commit_summary']), 'Convert feet', 'commit_summary'),
      click(button('Commit Changes')),
      confirm('Convert feet'),
    ],
    change(state) {
      state.files['units.py'] = helper;
      state.lastCommit = 'Convert feet';
    },
  },
  {
    name: 'gitea-new-milestone',
    application: 'gitea',
    start: issues,
    message: 'Create a milestone "Summer release" for this repository, due on 30 June 2031.',
    steps: [
      open(link('Milestones', 'Labels')),
      open(button('New Milestone')),
      fill('Title', 'Summer release', 'title'),
      fill(field(['Due Date', 'yyyy-mm-dd']), '2031-06-30', 'deadline'),
      click(button('Create Milestone')),
      confirm('has been created'),
    ],
    change: (state) => state.milestones.push({ title: 'Summer release', due: '2031-06-30' }),
  },
  {
    name: 'gitea-release',
    application: 'gitea',
    start: `${home}/releases`,
    message: 'Publish a pre-release from main with the tag v0.9.0 and the title "First beta".',
    steps: [
      open(button('New Release')),
      fill('Tag name', 'v0.9.0', 'tag_name'),
      fill('Release title', 'First beta', 'title'),
      tick(toggle('Mark as Pre-Release'), 'prerelease'),
      click(button('Publish Release')),
      confirm('First beta'),
    ],
    change: (state) => state.releases.push({ tag: 'v0.9.0', name: 'First beta', prerelease: true }),
  },
  {
    name: 'gitea-read-discussion',
    application: 'gitea',
    start: issues,
    message: 'In the issue "Slow start with ten years of data", which version of the parser is said to help?',
    steps: [open(link('Slow start with ten years of data')), read('page', 'version 2.4.1')],
  },
];
