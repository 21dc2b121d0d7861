/**
 * A file or a response as text, by the Encoding Standard: its byte order mark decides, or else `encoding`, or else
 * UTF-8. Bytes that do not fit become U+FFFD. Neither `Blob.text` nor `TextDecoder` goes by the mark.
 */
export function decode(bytes: Blob, encoding = 'utf-8', onProgress?: (fraction: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(bytes, encoding);
  });
}
