// Answers a .docx file with its content as HTML.
import mammoth from 'mammoth';
import type { TextReading } from './reading.ts';

/** Word keeps a file that has a password in a container that starts so, with a stream of this name. */
const [container, lockedStream] = [0xd0cf11e0, 'EncryptedPackage'];

async function read(file: Blob): Promise<TextReading> {
  const arrayBuffer = await file.arrayBuffer();
  if (new DataView(arrayBuffer).getUint32(0) === container) {
    return { unreadable: new TextDecoder('utf-16le').decode(arrayBuffer).includes(lockedStream) ? 'locked' : 'old' };
  }
  const { value, messages } = await mammoth.convertToHtml(
    { arrayBuffer },
    { styleMap: ['comment-reference => sup'], convertImage: mammoth.images.imgElement(async () => ({ src: '' })) },
  );
  const hasEquations = messages.some(({ message }) => message.includes('oMath'));
  return { text: hasEquations ? `<p>[The document's equations could not be read.]</p>${value}` : value };
}

addEventListener('message', ({ data }: MessageEvent<Blob>) => void read(data).then(postMessage, reportError));
