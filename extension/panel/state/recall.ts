// What the user sent lately, in any chat, latest first.
import { inputKey, type RecentInput, recentInputs, textOf } from '../../storage/typed.ts';

const maxEntries = 50;
const maxCharacters = 10_000;
const { local } = chrome.storage;

let recent: RecentInput[] = [];

async function load(): Promise<void> {
  recent = await recentInputs();
}

void load();
local.onChanged.addListener((changes) => void (inputKey in changes && load()));

/** Each chat has an entry of its own for a text, so that deleting one chat leaves the other's. */
export function rememberInput(chat: string, text: string): void {
  if (!text || text.length > maxCharacters) return;
  const others = recent.filter((each) => typeof each === 'string' || each.text !== text || each.chat !== chat);
  recent = [{ text, chat }, ...others].slice(0, maxEntries);
  void local.set({ [inputKey]: recent });
}

/** The input before or after the one in the box. There is none for text that was typed, which must not be lost. */
export function recalled(text: string, step: 1 | -1): string | undefined {
  const entries = ['', ...new Set(recent.map(textOf))];
  const at = entries.indexOf(text);
  return at < 0 ? undefined : entries[at + step];
}
