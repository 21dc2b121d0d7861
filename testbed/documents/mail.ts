import type { Specimen } from './specimen.ts';
import { python } from './writers.ts';

/** By Python's own email package. */
const eml = (script: string) => (): Promise<Uint8Array> =>
  python(`
from email.message import EmailMessage
from email.policy import SMTP
mail = EmailMessage(SMTP)
mail['From'] = 'Ada Park <ada@example.com>'; mail['To'] = 'Bo <bo@example.com>'; mail['Date'] = 'Sun, 01 Mar 2026 01:30:00 +0800'
${script}
open(out, 'wb').write(mail.as_bytes())`);

const msg =
  (fields: string, script = '') =>
  (): Promise<Uint8Array> =>
    python(`
import datetime, msgforge
sent = datetime.datetime(2026, 3, 1, 12, tzinfo=datetime.timezone.utc)
mail = msgforge.Message(sender=('ada@example.com', 'Ada Park'), to=[('bo@example.com', 'Bo')], sent=sent, ${fields})
${script}
mail.save(out)`);

const people = 'From: Ada Park <ada@example.com>\nTo: Bo <bo@example.com>\n';
const bill = `<style>p{color:red}</style><div style="display:none">Preview words</div><p>Due <b>now</b>:
<span style="text-decoration:line-through">900</span> 950. <a href="https://example.com/pay?a=1&amp;b=2">Pay</a></p>
<table><tr><th>Item<th>Debit<th>Credit<tr><td>Rent<td>-950.00<td><tr><td>Refund<td><td>24.10</table>`;
const billTruth = {
  holds: ['~~900~~ 950', 'Pay <https://example.com/pay?a=1&b=2>', '| Rent | -950.00 | |\n| Refund | | 24.10 |'],
  lacks: ['<table', 'color:red', 'Preview words'],
};

export const mail: Specimen[] = [
  {
    file: 'mail/chinese.eml',
    make: eml(
      `mail['Cc'] = '李雷 <li@example.com>'; mail['Subject'] = '会议'; mail.set_content('周五三点开会', cte='base64')`,
    ),
    holds: [`${people}Cc: 李雷 <li@example.com>\nDate: Sun, 01 Mar 2026 01:30:00 +0800\nSubject: 会议\n\n周五三点开会`],
  },
  {
    file: 'mail/gbk.eml',
    make: eml(`mail.set_content('运费 20 元', charset='gb2312', cte='8bit')`),
    holds: ['运费 20 元'],
  },
  {
    file: 'mail/japanese.eml',
    make: eml(`mail.set_content('請求額は3,000円です', charset='iso-2022-jp')`),
    holds: ['請求額は3,000円です'],
  },
  {
    file: 'mail/quoted.eml',
    make: eml(
      `mail.set_content('Café ' * 20 + 'costs 1234567,89 £\\nSecond line', charset='iso-8859-1', cte='quoted-printable')`,
    ),
    holds: ['Café costs 1234567,89 £\nSecond line'],
  },
  {
    file: 'mail/html-only.eml',
    make: eml(`mail.set_content('''${bill}''', subtype='html', cte='base64')`),
    ...billTruth,
  },
  {
    file: 'mail/alternative.eml',
    make: eml(`mail.set_content('Open this in a browser'); mail.add_alternative('''${bill}''', subtype='html')`),
    ...billTruth,
  },
  {
    file: 'mail/attached.eml',
    make: eml(`
mail.set_content('<p>See the chart <img src="cid:chart" alt="Sales"></p>', subtype='html')
mail.add_related(b'GIF89a', 'image', 'gif', cid='<chart>')
mail.add_attachment(b'%PDF-1.4', 'application', 'pdf', filename='发票 7.pdf')
mail.add_attachment('a,b', subtype='csv', filename='rows.csv')`),
    holds: ['Attachments (not read): 发票 7.pdf, rows.csv\n', 'See the chart [Picture: Sales]'],
    lacks: ['JVBER'],
    gaps: ['attachments', 'pictures'],
  },
  {
    file: 'mail/forwarded.eml',
    make: eml(`
inner = EmailMessage(SMTP); inner['From'] = 'cy@example.com'; inner['Subject'] = 'Quote'; inner.set_content('It is €480.')
inner.add_attachment(b'x', 'application', 'zip', filename='plans.zip')
mail.set_content('Is this right?'); mail.add_attachment(inner)`),
    holds: ['Is this right?\n\n[Enclosed message]\nFrom: cy@example.com\nSubject: Quote\n', 'plans.zip', 'It is €480.'],
    gaps: ['attachments'],
  },
  {
    file: 'mail/plain.msg',
    make: msg(`subject='会议 Café', cc=[('li@example.com', '李雷')], text_body='周五三点开会\\nRoom -2'`),
    holds: [
      `${people}Cc: 李雷 <li@example.com>\nDate: Sun, 01 Mar 2026 12:00:00 GMT\nSubject: 会议 Café\n\n周五三点开会\nRoom -2`,
    ],
  },
  { file: 'mail/html.msg', make: msg(`subject='Bill', html_body='''${bill}'''`), ...billTruth },
  {
    file: 'mail/attached.msg',
    make: msg(
      `subject='Plans', text_body='Both are here.'`,
      `open('平面图.pdf', 'w').write('%PDF'); mail.attach('平面图.pdf')`,
    ),
    holds: ['Attachments (not read): 平面图.pdf\n', 'Both are here.'],
    gaps: ['attachments'],
  },
];
