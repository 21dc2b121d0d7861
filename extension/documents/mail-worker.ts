import { parseMail } from './mail-parts.ts';

addEventListener('message', ({ data }: MessageEvent<Blob>) => void parseMail(data).then(postMessage, reportError));
