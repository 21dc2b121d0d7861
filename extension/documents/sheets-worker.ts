import { sheetsText } from './sheets.ts';

addEventListener('message', ({ data }: MessageEvent<Blob | string>) => {
  void Promise.resolve(typeof data === 'string' ? data : data.arrayBuffer())
    .then(sheetsText)
    .then(postMessage, reportError);
});
