import type { ComponentChildren } from 'preact';
import { TextField, type TextProps } from '../controls.tsx';

export function ContextWindowField(props: Pick<TextProps, 'value' | 'onChange'>): ComponentChildren {
  return (
    <TextField
      {...props}
      inputMode="numeric"
      label={{ en: 'Context window', zh: '上下文窗口' }}
      hint={{ en: 'In tokens. Leave it empty to have it found out.', zh: '以 token 计。留空则自动获取。' }}
    />
  );
}
