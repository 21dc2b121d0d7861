// The chores that a model does once, and that are saved from its run.
import { home } from '../gitea/api.ts';
import { button, click, field, fill, link, open, set, tick, toggle } from '../tasks/steps.ts';
import { type Chore, dayAt, person, pick, spoiling, tickAt } from './chore.ts';

const countries = ['Japan', 'France', 'Kenya', 'Norway'];

const addCustomer: Chore<'django'> = {
  name: 'django-add-customer',
  application: 'django',
  start: '/admin/',
  message: 'Add a customer: Noor Rahman, noor@mail.example, from Norway. She wants the newsletter.',
  example: { name: 'Noor Rahman', email: 'noor@mail.example', country: 'Norway', newsletter: 'true' },
  steps: [
    open(link('Add', 'Customers')),
    fill('Name', 'Noor Rahman'),
    fill('Email', 'noor@mail.example'),
    set('select', 'Country', 'Norway'),
    tick(toggle('Newsletter')),
    click(button('Save')),
  ],
  row(at) {
    const [name, email, country, [newsletter, wanted]] = [
      person(at),
      `new${at}@mail.example`,
      pick(countries, at),
      tickAt(at),
    ];
    const row = { cells: { name, email, country, newsletter }, record: [name, email, country, wanted] };
    return spoiling(row, at, { email: 'no address' }, { name: '' }, { country: 'Atlantis' }, { email: 'a@b' });
  },
  records: async (shop) => (await shop.state()).customers.map(Object.values),
};

const changeCustomer: Chore<'django'> = {
  name: 'django-customer-by-number',
  application: 'django',
  start: '/admin/shop/customer/42/change/',
  message: 'Customer 42 has moved to Kenya, and her email is now moved@mail.example.',
  example: { customer: '42', email: 'moved@mail.example', country: 'Kenya' },
  steps: [fill('Email', 'moved@mail.example'), set('select', 'Country', 'Kenya'), click(button('Save'))],
  row(at) {
    const [number, email, country] = [at * 2 + 1, `moved${at}@mail.example`, pick(countries, at)];
    const row = { cells: { customer: String(number), email, country }, record: [number, email, country] };
    return spoiling(row, at, { email: 'moved@' }, { customer: '9000' }, { country: 'Atlantis' });
  },
  records: async (shop) => (await shop.state()).customers.map(({ email, country }, at) => [at + 1, email, country]),
};

const addProduct: Chore<'django'> = {
  name: 'django-add-product',
  application: 'django',
  start: '/admin/shop/product/add/',
  message: 'Add the product Folding anchor under Safety, at 45.50 with 12 in stock. Do not list it yet.',
  example: { name: 'Folding anchor', category: 'Safety', price: '45.50', stock: '12', listed: 'false' },
  steps: [
    fill('Name', 'Folding anchor'),
    set('select', 'Category', 'Safety'),
    fill('Price', '45.50'),
    fill('Stock', '12'),
    tick(toggle('Listed'), undefined, false),
    click(button('Save')),
  ],
  row(at) {
    const [name, category, [listed, isListed]] = [`Part ${at}`, pick(['Boats', 'Paddles', 'Clothing'], at), tickAt(at)];
    const [price, exact] = pick(
      [
        ['1,234.50', '1234.50'],
        ['$80.00', '80.00'],
        ['7', '7.00'],
        ['€ 19.9', '19.90'],
      ],
      at,
    );
    const [stock, count] = pick<[string, number]>(
      [
        ['1,200', 1200],
        ['0', 0],
        ['35', 35],
      ],
      at,
    );
    const cells = { name, category, price: price as string, stock, listed };
    const row = { cells, record: [name, category, exact, count, isListed] };
    return spoiling(row, at, { stock: '-4' }, { price: '0.125' }, { price: 'free' }, { price: '12,345,678.00' });
  },
  records: async (shop) => (await shop.state()).products.map((product) => Object.values(product).slice(0, 5)),
};

const addMilestone: Chore<'gitea'> = {
  name: 'gitea-milestone',
  application: 'gitea',
  start: `${home}/milestones`,
  message: 'Create a milestone "Summer release" for this repository, due on 30 June 2031.',
  example: { title: 'Summer release', due: '2031-06-30' },
  steps: [
    open(button('New Milestone')),
    fill('Title', 'Summer release'),
    fill(field(['Due Date', 'yyyy-mm-dd']), '2031-06-30'),
    click(button('Create Milestone')),
  ],
  row(at) {
    const [title, [due, iso]] = [`Review with ${person(at)}`, dayAt(at)];
    return spoiling(
      { cells: { title, due }, record: [title, iso] },
      at,
      { title: '' },
      { due: '31-Feb-31' },
      { due: 'soon' },
    );
  },
  records: async (gitea) => (await gitea.state()).milestones.map(Object.values),
};

const addEmployee: Chore<'widgets'> = {
  name: 'antd-employee',
  application: 'widgets',
  start: 'antd-form',
  message:
    'Add our new hire: Noor Rahman, noor@harbour.example, in Engineering, starts 2031-04-01, part time with 15 holiday days, remote.',
  example: {
    ...{ full_name: 'Noor Rahman', email: 'noor@harbour.example', department: 'Engineering', start_date: '2031-04-01' },
    ...{ contract: 'Part time', holiday_days: '15', remote: 'true' },
  },
  steps: [
    fill('Full name', 'Noor Rahman'),
    fill('Email', 'noor@harbour.example'),
    set('dropdown', 'Department', 'Engineering'),
    set('date', 'Start date', '2031-04-01'),
    tick(toggle('Part time')),
    fill('Holiday days', '15'),
    tick(toggle('Remote')),
    click(button('Submit')),
  ],
  row(at) {
    const [full_name, email, department] = [
      person(at),
      `hire${at}@harbour.example`,
      pick(['Legal', 'Design', 'Support'], at),
    ];
    const [[start_date, iso], [remote, isRemote]] = [dayAt(at), tickAt(at)];
    const contract = pick(['Freelance', 'Full time', 'Part time', 'Full time'], at);
    const cells = { full_name, email, department, start_date, contract, holiday_days: String(at + 5), remote };
    const row = { cells, record: [full_name, email, department, iso, contract, at + 5, isRemote] };
    return spoiling(
      row,
      at,
      { email: 'nobody' },
      { full_name: '' },
      { contract: 'Intern' },
      { department: 'Catering' },
    );
  },
  records: async ({ saves }) =>
    (saves as Array<Record<string, unknown>>).map((saved) =>
      ['name', 'email', 'department', 'start', 'contract', 'days', 'remote'].map((key) => saved[key]),
    ),
};

export const choresFromRuns = [addCustomer, changeCustomer, addProduct, addMilestone, addEmployee] as Chore[];
