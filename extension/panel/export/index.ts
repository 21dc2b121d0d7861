import { download } from '../../ui/download.ts';
import type { Message } from './message.ts';

const writers = {
  md: async ({ source }: Message) => new Blob([source], { type: 'text/markdown' }),
  docx: async (message: Message) => (await import('./docx.ts')).toDocx(message),
  pdf: async (message: Message) => (await import('./pdf.ts')).toPdf(message),
  png: async (message: Message) => (await import('./image.ts')).toImage(message),
} satisfies Record<string, (message: Message) => Promise<Blob>>;

export type Format = keyof typeof writers;

export async function exportMessage(format: Format, message: Message): Promise<void> {
  download(await writers[format](message), `${message.title}.${format}`);
}
