// PDF.js's own thread, for reading text. It would hand over each path in two buffers of its own, and a page of ruled
// cells has hundreds, which costs more than parsing it. Plain arrays cross far faster.
import 'pdfjs-dist/legacy/build/pdf.worker.min.mjs';

const post = self.postMessage.bind(self);

/** PDF.js's code for a path, whose arguments are how it is painted, its outline and its bounds. */
const constructPath = 91;

self.postMessage = (message: { chunk?: { fnArray?: number[]; argsArray: unknown[] } }): void => {
  const { fnArray = [], argsArray = [] } = message.chunk ?? {};
  for (let at = 0; at < fnArray.length; at++) {
    if (fnArray[at] !== constructPath) continue;
    const [painting, [outline]] = argsArray[at] as [number, [Float32Array | null]];
    const plain: number[] = [];
    for (const value of outline ?? []) plain.push(value);
    argsArray[at] = [painting, [outline && plain]];
  }
  post(message);
};
