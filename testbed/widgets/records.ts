// What each widget page shows at first. A page saves its record whole.

const firstNames = ['Ada', 'Bruno', 'Chloe', 'Dev', 'Elena', 'Farid', 'Greta', 'Hugo', 'Iris', 'Jonas', 'Keiko'];
const lastNames = ['Moreau', 'Okafor', 'Lindqvist', 'Tanaka', 'Silva', 'Novak', 'Haddad'];
const pick = <T>(list: T[], index: number): T => list[index % list.length] as T;
const person = (index: number): string => `${pick(firstNames, index)} ${pick(lastNames, index)}`;
const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

const serviceNames = ['accounts', 'billing', 'catalog', 'checkout', 'emails', 'exports', 'images', 'invoices'].concat([
  'payments',
  'reports',
  'search',
  'sessions',
  'shipping',
  'webhooks',
]);

const services = serviceNames.map(
  (name, index) => `  ${name}:
    image: registry.example/${name}:1.${index}.0
    replicas: ${1 + (index % 3)}
    ports:
      - "${8000 + index}:8080"
    environment:
      LOG_LEVEL: info
      TIMEOUT_SECONDS: ${20 + index}
`,
);

const report = `import csv
import sys

TAX_RATE = 0.19


def read_orders(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def total(orders):
    amount = 0
    for order in orders:
        if order["status"] != "cancelled":
            amount += float(order["price"])
    return amount * (1 + TAX_RATE)


if __name__ == "__main__":
    print(total(read_orders(sys.argv[1])))
`;

const hook = `export function handle(event) {
  if (event.type === "order.paid") {
    return notify("sales", event.order);
  }
  return null;
}
`;

const policy = `<h1>Travel policy</h1>
<p>This policy applies to <strong>all staff</strong> and to contractors who travel for the company.</p>
<h2>Booking</h2>
<ul>
<li>Book trains for journeys under <em>four hours</em>.</li>
<li>Book flights through the <a href="https://travel.example/portal">travel portal</a>.</li>
<li>Ask your manager before you book a hotel.</li>
</ul>
<h2>Daily allowances</h2>
<table>
<tbody>
<tr>
<th>Region</th>
<th>Meals</th>
<th>Hotel</th>
</tr>
<tr>
<td>Europe</td>
<td>45 euros</td>
<td>140 euros</td>
</tr>
<tr>
<td>Asia</td>
<td>38 euros</td>
<td>125 euros</td>
</tr>
</tbody>
</table>
<h2>Claims</h2>
<p>Hand in your <strong>receipts</strong> within thirty days of your return. Late claims need the approval of <em>Finance</em>.</p>`;

const newsletter = [
  '<h2>Harbour news</h2>',
  '<p>The <strong>spring regatta</strong> starts on Saturday at the north pier. Bring a <em>life jacket</em>.</p>',
  '<ul><li>Briefing at nine</li><li>First start at ten</li></ul>',
  '<p>Questions go to the <a href="https://harbour.example/office" rel="noopener noreferrer" target="_blank">harbour office</a>.</p>',
].join('');

export const seedRecords = () => ({
  'element-form': {
    name: '',
    region: '',
    date: '',
    channels: ['Email'],
    budget: 100,
    discount: 10,
    active: false,
    audiences: [] as string[],
    priority: 'Normal',
    notes: '',
  },
  'element-table': times(14, (index) => ({
    name: person(index),
    team: pick(['Design', 'Sales', 'Support', 'Finance'], index),
    role: pick(['Viewer', 'Editor', 'Viewer'], index),
    active: index % 5 !== 3,
  })),
  'ag-grid': times(500, (index) => ({
    order: `SO-${1001 + index}`,
    customer: person(index * 3),
    country: pick(['France', 'Japan', 'Brazil', 'Kenya', 'Canada', 'Norway'], index * 5 + (index >> 3)),
    quantity: 1 + ((index * 7) % 40),
    total: 50 + ((index * 7919) % 9000),
    status: index % 131 === 77 ? 'Disputed' : pick(['Open', 'Paid', 'Shipped'], index),
  })),
  flatpickr: { guest: '', arrival: '', stay: '', pickup: '' },
  'antd-form': {
    name: '',
    email: '',
    department: '',
    skills: [] as string[],
    start: '',
    contract: 'Full time',
    days: 25,
    remote: false,
    laptop: false,
    about: '',
  },
  'antd-table': times(36, (index) => ({
    number: `INV-${201 + index}`,
    client: person(index * 2),
    amount: 120 + ((index * 377) % 2400),
    status: index % 9 === 4 ? 'Overdue' : pick(['Sent', 'Draft', 'Paid'], index),
  })),
  monaco: `services:\n${services.join('')}`,
  ace: report,
  codemirror: hook,
  tinymce: policy,
  quill: newsletter,
});

export type Records = ReturnType<typeof seedRecords>;
export type WidgetPage = keyof Records;
