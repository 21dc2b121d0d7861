import {
  button,
  click,
  confirm,
  field,
  fill,
  link,
  one,
  open,
  read,
  search,
  set,
  type Task,
  tick,
  toggle,
} from './steps.ts';

const packed = ['A-103', 'A-109', 'A-115', 'A-121', 'A-127'];

export const djangoTasks: Array<Task<'django'>> = [
  {
    name: 'django-add-record',
    application: 'django',
    start: '/admin/',
    message: 'Add a customer: Noor Rahman, noor@mail.example, from Norway. She wants the newsletter.',
    steps: [
      open(link('Add', 'Customers')),
      fill('Name', 'Noor Rahman', 'name'),
      fill('Email', 'noor@mail.example', 'email'),
      set('select', 'Country', 'Norway', 'country'),
      tick(toggle('Newsletter'), 'newsletter'),
      click(button('Save')),
      confirm('was added successfully'),
    ],
    change: (shop) =>
      shop.customers.push({ name: 'Noor Rahman', email: 'noor@mail.example', country: 'Norway', newsletter: true }),
  },
  {
    name: 'django-inline-rows',
    application: 'django',
    start: '/admin/shop/order/',
    message: 'In order A-105, make it 4 of the Carbon paddle and remove the Throw line.',
    steps: [
      open(link('A-105')),
      fill(field(undefined, 'Carbon paddle', 'Quantity'), '4', 'lines-1-quantity'),
      tick(toggle(undefined, 'Throw line', 'Delete'), 'lines-2-DELETE'),
      click(button('Save')),
      confirm('was changed successfully'),
    ],
    change(shop) {
      const { lines } = one(shop.orders, { number: 'A-105' });
      one(lines, { product: 'Carbon paddle' }).quantity = 4;
      lines.pop();
    },
  },
  {
    name: 'django-autocomplete',
    application: 'django',
    start: '/admin/shop/order/',
    message: 'Order A-111 was entered for the wrong customer. It belongs to Keiko Novak, and is due on 2031-04-02.',
    steps: [
      open(link('A-111')),
      set('search', field(['Customer', 'Dev Silva']), 'Keiko Novak', 'customer'),
      fill('Due', '2031-04-02', 'due'),
      click(button('Save')),
      confirm('was changed successfully'),
    ],
    change: (shop) =>
      Object.assign(one(shop.orders, { number: 'A-111' }), { customer: 'Keiko Novak', due: '2031-04-02' }),
  },
  {
    name: 'django-filter-and-bulk-edit',
    application: 'django',
    start: '/admin/shop/order/',
    message: 'Mark all the Packed orders as shipped.',
    steps: [
      open(link('Packed')),
      tick(toggle('Select all objects'), '_selected_action=27'),
      set('select', 'Action', 'Mark selected orders as shipped', 'action'),
      click(button('Go')),
      confirm('5 orders were marked'),
    ],
    change(shop) {
      for (const number of packed) one(shop.orders, { number }).status = 'Shipped';
    },
  },
  {
    name: 'django-edit-in-list',
    application: 'django',
    start: '/admin/shop/product/',
    message: 'Set the price of the Canoe to 310 and the stock of the Life jacket to 45.',
    steps: [
      fill(field(undefined, 'Canoe', 'Price'), '310', 'form-1-price'),
      fill(field(undefined, 'Life jacket', 'Stock'), '45', 'form-5-stock'),
      click(button('Save')),
      confirm('2 products were changed'),
    ],
    change(shop) {
      one(shop.products, { name: 'Canoe' }).price = '310.00';
      one(shop.products, { name: 'Life jacket' }).stock = 45;
    },
  },
  {
    name: 'django-two-lists',
    application: 'django',
    start: '/admin/shop/product/',
    message: 'Give the Wooden paddle the tag Handmade, as well as those it has.',
    steps: [
      open(link('Wooden paddle')),
      set('select', 'Available tags', 'Handmade', 'tags_old'),
      click(button('Choose selected tags')),
      click(button('Save')),
      confirm('was changed successfully'),
    ],
    change: (shop) => one(shop.products, { name: 'Wooden paddle' }).tags.unshift('Handmade'),
  },
  {
    name: 'django-search-and-delete',
    application: 'django',
    start: '/admin/shop/customer/',
    message: 'Jonas Silva asked us to delete his customer record. Please do.',
    steps: [
      search(field('Search'), 'Jonas Silva'),
      open(link('Jonas Silva')),
      open(link('Delete')),
      click(button('Yes, I’m sure')),
      confirm('was deleted successfully'),
    ],
    change: (shop) => shop.customers.splice(53, 1),
  },
  {
    name: 'django-look-up',
    application: 'django',
    start: '/admin/',
    message: 'What is the email address of Iris Tanaka, one of our Customers?',
    steps: [open(link('Customers')), search(field('Search'), 'Iris Tanaka'), read('page', 'itanaka52@mail.example')],
  },
];
