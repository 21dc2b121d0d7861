import { readSheets, type SheetsJob } from './read.ts';

addEventListener(
  'message',
  ({ data }: MessageEvent<SheetsJob>) => void readSheets(data).then(postMessage, reportError),
);
