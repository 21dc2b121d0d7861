// Bytes cross between a page, the debugger and the worker as base64.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function toBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  // Without its type, which may hold a comma.
  reader.readAsDataURL(blob.slice());
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  if (reader.error) throw reader.error;
  return String(reader.result).replace(/^[^,]*,?/, '');
}
