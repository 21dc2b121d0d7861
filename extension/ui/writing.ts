/** Well within the 30 idle seconds after which Chrome stops the worker. */
const beatMillis = 15_000;
const longestPauseMillis = 120_000;

let latest: { box: Element; at: number } | undefined;
let beat: ReturnType<typeof setInterval> | undefined;

/** Wakes the core, which then gets ready for a message. */
export async function expectMessage(): Promise<void> {
  try {
    await chrome.runtime.sendMessage({ writing: true });
  } catch {
    // The extension was updated or removed. Sending the message will say so.
  }
}

function stayAwake(): void {
  const focused = latest?.box.matches(':focus') && latest.box.ownerDocument.hasFocus();
  if (latest && focused && Date.now() - latest.at < longestPauseMillis) {
    void expectMessage();
  } else {
    clearInterval(beat);
    beat = undefined;
  }
}

/** Call it at each input to a message's box. It keeps the core ready while the box has the focus and recent input. */
export function noteWriting(box: Element): void {
  latest = { box, at: Date.now() };
  if (beat !== undefined) return;
  void expectMessage();
  beat = setInterval(stayAwake, beatMillis);
}
