export interface Upload {
  name: string;
  type: string;
  base64: string;
}

/**
 * Hands a file to a file field, or drops it on any other element. Returns whether the page took it.
 * The debugger also runs this from its source, so it can use nothing outside itself.
 */
export function giveFile(element: Element, { name, type, base64 }: Upload): boolean {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([bytes], name, { type }));
  const init = { bubbles: true, cancelable: true, composed: true, dataTransfer };
  if (element instanceof HTMLInputElement && element.type === 'file') {
    element.files = dataTransfer.files;
    for (const event of ['input', 'change']) element.dispatchEvent(new Event(event, init));
    return true;
  }
  // A drop zone says that it is one by cancelling these.
  const accepts = (event: string): boolean => !element.dispatchEvent(new DragEvent(event, init));
  accepts('dragenter');
  if (!accepts('dragover')) {
    accepts('dragleave');
    return false;
  }
  accepts('drop');
  return true;
}
