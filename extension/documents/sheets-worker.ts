import { readSheets, type SheetsJob } from './sheets.ts';

addEventListener(
  'message',
  ({ data }: MessageEvent<SheetsJob>) => void readSheets(data).then(postMessage, reportError),
);
