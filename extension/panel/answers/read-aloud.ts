import { signal } from '@preact/signals';
import { badInput } from '../../ui/problem.ts';

/** The key of what is being read. */
export const reading = signal<string>();
let latest = 0;

addEventListener('pagehide', () => reading.value && endReading());

export function endReading(): void {
  latest++;
  reading.value = undefined;
  speechSynthesis.cancel();
}

function say(sentence: string): Promise<void> {
  const utterance = new SpeechSynthesisUtterance(sentence);
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(sentence)) utterance.lang = 'ja';
  else if (/\p{sc=Han}/u.test(sentence)) utterance.lang = 'zh-CN';
  return new Promise((resolve, reject) => {
    utterance.onend = () => resolve();
    utterance.onerror = ({ error }) => {
      if (error === 'canceled' || error === 'interrupted') return resolve();
      reject(
        badInput({
          en: 'No voice could read this. Install one for its language in your system’s speech settings.',
          zh: '没有可用于朗读的语音。请在系统的语音设置中安装对应语言的语音。',
        }),
      );
    };
    speechSynthesis.speak(utterance);
  });
}

/** Reads a sentence at a time, since Chrome cuts a long utterance short. It ends any other reading. */
export async function readAloud(key: string, text: string): Promise<void> {
  endReading();
  const turn = latest;
  reading.value = key;
  try {
    for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text)) {
      if (turn === latest && segment.trim()) await say(segment.trim());
    }
  } finally {
    if (turn === latest) reading.value = undefined;
  }
}
