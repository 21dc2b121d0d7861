import type { ComponentChildren } from 'preact';
import { TextField, type TextProps } from '../controls.tsx';
import { t } from '../i18n.ts';
import type { Connection } from './entries.ts';

export function ContextWindowField(props: Pick<TextProps, 'value' | 'onChange'>): ComponentChildren {
  return (
    <TextField
      {...props}
      inputMode="numeric"
      label={{ en: 'Context window', zh: '上下文窗口' }}
      hint={{ en: 'In tokens. Leave it empty to go by the model’s name.', zh: '以 token 计。留空则根据模型名称判断。' }}
    />
  );
}

/** Warns of the small window that the core assumes for Ollama, until the user sets one. */
export function OllamaNote({ at, contextWindow }: { at: Connection; contextWindow: string }): ComponentChildren {
  if (contextWindow.trim() || (at.preset.id !== 'ollama' && !at.baseUrl.includes(':11434'))) return null;
  return (
    <p class="note">
      {t({
        en: 'Ollama is taken to have a 4,096-token window, too little for most tasks. Start it with OLLAMA_CONTEXT_LENGTH=32768, and set the same window under Advanced.',
        zh: 'Ollama 的上下文窗口默认按 4,096 token 计算，不足以完成多数任务。请用 OLLAMA_CONTEXT_LENGTH=32768 启动它，并在“高级”中填写相同的窗口。',
      })}
    </p>
  );
}
