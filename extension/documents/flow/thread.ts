import type { TextReading } from '../reading.ts';
import { type Block, Refusal } from './flow.ts';
import { asHtml } from './html.ts';
import { asMarkdown } from './markdown.ts';

export interface FlowJob {
  file: Blob;
  as: 'markdown' | 'html';
}

/** Makes this thread answer a `FlowJob` with a `TextReading`. */
export function serve(read: (file: Blob) => Promise<Block[]>): void {
  addEventListener('message', async ({ data }: MessageEvent<FlowJob>) => {
    const reading = await read(data.file)
      .then(data.as === 'html' ? asHtml : asMarkdown)
      .catch((error): TextReading => ({ unreadable: error instanceof Refusal ? error.why : 'damaged' }));
    postMessage(reading);
  });
}
