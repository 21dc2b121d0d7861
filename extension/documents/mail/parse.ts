// An email's headers, bodies and attachments, from an .eml or an Outlook .msg file.
import { decompressRTF } from '@kenjiuno/decompressrtf';
import msgLibrary, { type FieldsData } from '@kenjiuno/msgreader';
import PostalMime, { type Address } from 'postal-mime';
import { encodingOf } from '../encodings.ts';
import type { Unread } from '../reading.ts';

/** It is CommonJS, so what its types call the default export is a field of that. */
const MsgReader = (msgLibrary as unknown as { default: typeof msgLibrary }).default;

export interface Mail {
  headers: [name: string, value: string | undefined][];
  text?: string;
  html?: string;
  rtf?: Blob;
  /** `id` is the name by which the HTML may show one as a picture. */
  attachments: { name: string; id?: string }[];
  /** The messages that it holds. */
  enclosed: Mail[];
}

export type ParsedMail = Mail | Unread;

/** A message that is enclosed deeper than this is only named. */
const maxDepth = 5;

const person = (name = '', address = ''): string =>
  name && address && name !== address ? `${name} <${address}>` : name || address;

const people = (addresses: (Address | undefined)[] = []): string =>
  addresses
    .map((each) => (each?.group ? `${each.name}: ${people(each.group)};` : person(each?.name, each?.address)))
    .join(', ');

async function fromMime(source: Blob | ArrayBuffer | Uint8Array | string, depth = 0): Promise<Mail> {
  const mail = await PostalMime.parse(source, { forceRfc822Attachments: true });
  const [attachments, enclosed] = [[] as Mail['attachments'], [] as Mail[]];
  for (const { filename, mimeType, contentId, content } of mail.attachments) {
    if (mimeType === 'message/rfc822' && depth < maxDepth) enclosed.push(await fromMime(content, depth + 1));
    else attachments.push({ name: filename ?? mimeType, id: contentId?.replace(/^<|>$/g, '') });
  }
  const headers: Mail['headers'] = [
    ['From', people([mail.from])],
    ['Reply-To', people(mail.replyTo)],
    ['To', people(mail.to)],
    ['Cc', people(mail.cc)],
    ['Bcc', people(mail.bcc)],
    // As it was written: the library's is in UTC, which may be another day.
    ['Date', mail.headers.find(({ key }) => key === 'date')?.value],
    ['Subject', mail.subject],
  ];
  return { headers, text: mail.text, html: mail.html, attachments, enclosed };
}

/** Exchange names its own people by a path in its directory, which tells a reader nothing. */
const internetAddress = (...addresses: (string | undefined)[]): string | undefined =>
  addresses.find((address) => address?.includes('@'));

function fromOutlook(fields: FieldsData, depth = 0): Mail {
  const { recipients = [], attachments = [], html, compressedRtf } = fields;
  const to = (kind: string): string =>
    recipients
      .filter(({ recipType = 'to' }) => recipType === kind)
      .map(({ name, smtpAddress, email }) => person(name, internetAddress(smtpAddress, email)))
      .join(', ');
  const isRead = ({ innerMsgContentFields: inner }: FieldsData): boolean => Boolean(inner) && depth < maxDepth;
  const mail: Mail = {
    headers: [
      ['From', person(fields.senderName, internetAddress(fields.senderSmtpAddress, fields.senderEmail))],
      ['To', to('to')],
      ['Cc', to('cc')],
      ['Bcc', to('bcc')],
      [
        'Date',
        /^Date: *(.+)/im.exec(fields.headers ?? '')?.[1] ?? fields.clientSubmitTime ?? fields.messageDeliveryTime,
      ],
      ['Subject', fields.subject],
      ['Starts', fields.apptStartWhole],
      ['Ends', fields.apptEndWhole],
      ['Place', fields.apptLocation],
    ],
    text: fields.body,
    html: fields.bodyHtml ?? (html && new TextDecoder(encodingOf(fields.internetCodepage ?? 65_001)).decode(html)),
    attachments: attachments
      .filter((each) => !isRead(each))
      .map(({ fileName, fileNameShort, name, pidContentId }) => ({
        name: fileName ?? fileNameShort ?? name ?? '?',
        id: pidContentId,
      })),
    enclosed: attachments
      .filter(isRead)
      .map((each) => fromOutlook(each.innerMsgContentFields as FieldsData, depth + 1)),
  };
  if (compressedRtf && !mail.html && !mail.text?.trim())
    mail.rtf = new Blob([new Uint8Array(decompressRTF([...compressedRtf]))]);
  return mail;
}

function outlookFields(bytes: ArrayBuffer, ansiEncoding?: string): FieldsData {
  const reader = new MsgReader(bytes);
  reader.parserConfig = { ansiEncoding };
  return reader.getFileData();
}

export async function parseMail(file: Blob): Promise<ParsedMail> {
  const bytes = await file.arrayBuffer();
  // Either kind is found under the other's name.
  if (new Uint8Array(bytes)[0] !== 0xd0) {
    const hasHeaders = /^(From |[\w-]+:)/.test((await file.slice(0, 200).text()).trimStart());
    return hasHeaders ? fromMime(bytes) : { unreadable: 'kind' };
  }
  // The code page of its text is one of its fields.
  const { error, messageCodepage, internetCodepage = 1252 } = outlookFields(bytes);
  if (error) return { unreadable: 'damaged' };
  const encoding = encodingOf(messageCodepage ?? internetCodepage);
  return fromOutlook(outlookFields(bytes, /-jp$/.test(encoding) ? 'shift_jis' : encoding));
}
