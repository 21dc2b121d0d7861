// What the user sent lately, in any chat, latest first.
const key = 'recentInput';
const maxEntries = 50;
const maxCharacters = 10_000;
const { local } = chrome.storage;

let recent: string[] = [];

async function load(): Promise<void> {
  recent = (await local.get<Record<string, string[]>>(key))[key] ?? [];
}

void load();
local.onChanged.addListener((changes) => void (key in changes && load()));

export function rememberInput(text: string): void {
  if (!text || text.length > maxCharacters) return;
  recent = [text, ...recent.filter((each) => each !== text)].slice(0, maxEntries);
  void local.set({ [key]: recent });
}

/** The input before or after the one in the box. There is none for text that was typed, which must not be lost. */
export function recalled(text: string, step: 1 | -1): string | undefined {
  const entries = ['', ...recent];
  const at = entries.indexOf(text);
  return at < 0 ? undefined : entries[at + step];
}
