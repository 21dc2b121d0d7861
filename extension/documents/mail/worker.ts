import { parseMail } from './parse.ts';

addEventListener('message', ({ data }: MessageEvent<Blob>) => void parseMail(data).then(postMessage, reportError));
