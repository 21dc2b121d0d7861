import { readShownTables, type ShownTablesJob } from './shown-table.ts';

addEventListener(
  'message',
  ({ data }: MessageEvent<ShownTablesJob>) =>
    void readShownTables(data).then(postMessage, () => postMessage({ unreadable: 'damaged' })),
);
