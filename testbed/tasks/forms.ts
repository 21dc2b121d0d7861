import {
  button,
  click,
  confirm,
  field,
  fill,
  open,
  option,
  press,
  set,
  type Task,
  tick,
  toggle,
  type,
} from './steps.ts';

const day = (number: number) => button([`March ${number}, 2031`, String(number)]);

export const formTasks: Array<Task<'widgets'>> = [
  {
    name: 'element-long-form',
    application: 'widgets',
    start: 'element-form',
    message:
      'Fill in this campaign and save it: name Spring sale, region Nordics, launch on 2031-03-14, daily budget 250, discount 25, active, for subscribers, urgent. Note: Approved by Finance.',
    steps: [
      fill('Campaign name', 'Spring sale', 'name'),
      set('dropdown', 'Region', 'Nordics', 'region'),
      set('date', 'Launch date', '2031-03-14', 'date', [type(field('Launch date'), '2031-03-14', 'Enter')]),
      fill('Daily budget', '250', 'budget'),
      set('slider', 'Discount', '25', 'discount', [
        { ...press('ArrowRight', 'ArrowRight', 'ArrowRight'), target: field('Discount') },
      ]),
      tick(toggle('Active'), 'active'),
      tick(toggle('Subscribers'), 'audiences=Subscribers'),
      tick(toggle('Urgent'), 'priority=Urgent'),
      fill('Notes', 'Approved by Finance.', 'notes'),
      click(button('Save')),
      confirm('Campaign saved'),
    ],
    change: (records) =>
      Object.assign(records['element-form'], {
        name: 'Spring sale',
        region: 'Nordics',
        date: '2031-03-14',
        budget: 250,
        discount: 25,
        active: true,
        audiences: ['Subscribers'],
        priority: 'Urgent',
        notes: 'Approved by Finance.',
      }),
  },
  {
    name: 'element-multi-select',
    application: 'widgets',
    start: 'element-form',
    message: 'This campaign should run on Radio and Social instead of Email. Change the channels and save.',
    steps: [
      set('multiple', 'Channels', 'Radio, Social', 'channels', [
        open(field('Channels')),
        ...['Email', 'Radio', 'Social'].map((name) => click(option(name))),
        press('Escape'),
      ]),
      click(button('Save')),
      confirm('Campaign saved'),
    ],
    change: (records) => Object.assign(records['element-form'], { channels: ['Radio', 'Social'] }),
  },
  {
    name: 'antd-long-form',
    application: 'widgets',
    start: 'antd-form',
    message:
      'Add our new hire: Noor Rahman, noor@harbour.example, in Engineering, knows Go and SQL, starts 2031-04-01, part time with 15 holiday days, remote, and needs a laptop.',
    steps: [
      fill('Full name', 'Noor Rahman', 'name'),
      fill('Email', 'noor@harbour.example', 'email'),
      set('dropdown', 'Department', 'Engineering', 'department'),
      set('multiple', 'Skills', 'Go, SQL', 'skills', [
        open(field('Skills')),
        click(option('Go')),
        click(option('SQL')),
        press('Escape'),
      ]),
      set('date', 'Start date', '2031-04-01', 'start'),
      tick(toggle('Part time'), 'contract=Part time'),
      fill('Holiday days', '15', 'days'),
      tick(toggle('Remote'), 'remote'),
      tick(toggle('Needs a laptop'), 'laptop'),
      click(button('Submit')),
      confirm('Employee added'),
    ],
    change: (records) =>
      Object.assign(records['antd-form'], {
        name: 'Noor Rahman',
        email: 'noor@harbour.example',
        department: 'Engineering',
        skills: ['Go', 'SQL'],
        start: '2031-04-01',
        contract: 'Part time',
        days: 15,
        remote: true,
        laptop: true,
      }),
  },
  {
    name: 'flatpickr-date',
    application: 'widgets',
    start: 'flatpickr',
    message: 'Book a room for Greta Haddad, arriving on 18 March 2031.',
    steps: [
      fill('Guest', 'Greta Haddad', 'guest'),
      set('calendar', 'Arrival', '2031-03-18', 'arrival', [open(field('Arrival')), click(day(18))]),
      click(button('Book')),
      confirm('Booking received'),
    ],
    change: (records) => Object.assign(records.flatpickr, { guest: 'Greta Haddad', arrival: '2031-03-18' }),
  },
  {
    name: 'flatpickr-range',
    application: 'widgets',
    start: 'flatpickr',
    message: 'Book for Hugo Silva, with parking from 10 to 14 March 2031.',
    steps: [
      fill('Guest', 'Hugo Silva', 'guest'),
      set('calendar', 'Parking period', '2031-03-10 to 2031-03-14', 'stay', [
        open(field('Parking period')),
        open(day(10)),
        click(day(14)),
      ]),
      click(button('Book')),
      confirm('Booking received'),
    ],
    change: (records) => Object.assign(records.flatpickr, { guest: 'Hugo Silva', stay: '2031-03-10 to 2031-03-14' }),
  },
];
