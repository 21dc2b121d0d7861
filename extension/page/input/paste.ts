/** Offers content, by its types, as a paste that never touches the real clipboard. Returns whether the page took it. */
export function offerPaste(target: Element, content: Record<string, string>): boolean {
  const clipboardData = new DataTransfer();
  for (const [type, data] of Object.entries(content)) clipboardData.setData(type, data);
  const init = { bubbles: true, cancelable: true, composed: true, clipboardData };
  return !target.dispatchEvent(new ClipboardEvent('paste', init));
}
