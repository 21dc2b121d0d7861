import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';

const encodings: Record<string, Phrase> = {
  gb18030: { en: 'Simplified Chinese (GBK)', zh: '简体中文 (GBK)' },
  'windows-1252': { en: 'Western (Windows)', zh: '西欧 (Windows)' },
  macintosh: { en: 'Western (Mac)', zh: '西欧 (Mac)' },
  big5: { en: 'Traditional Chinese (Big5)', zh: '繁体中文 (Big5)' },
  shift_jis: { en: 'Japanese (Shift JIS)', zh: '日文 (Shift JIS)' },
  'euc-kr': { en: 'Korean', zh: '韩文' },
  'windows-1250': { en: 'Central European', zh: '中欧' },
  'windows-1251': { en: 'Cyrillic', zh: '西里尔文' },
  'utf-8': { en: 'UTF-8, with faults', zh: 'UTF-8（含乱码）' },
};

interface Props {
  name: string;
  value?: string;
  onChange(encoding: string): void;
}

export function EncodingSelect({ name, value = '', onChange }: Props): ComponentChildren {
  return (
    <select
      class="input"
      aria-label={t({ en: `Encoding of ${name}`, zh: `${name} 的编码` })}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      <option value="" disabled>
        {t({ en: 'Encoding…', zh: '编码…' })}
      </option>
      {Object.entries(encodings).map(([value, label]) => (
        <option key={value} value={value}>
          {t(label)}
        </option>
      ))}
    </select>
  );
}
