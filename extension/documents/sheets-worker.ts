import { sheetsText } from './sheets.ts';

addEventListener('message', ({ data }: MessageEvent<Blob>) => {
  void data.arrayBuffer().then(sheetsText).then(postMessage, reportError);
});
