import { useSignal } from '@preact/signals';
import { Eye, EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Phrase, type Preset, presets } from '../../generated/wire.gen.ts';
import { Choices, Field, IconButton } from '../controls.tsx';
import { type Connection, presetAt, presetById } from './entries.ts';

interface Props {
  value: Connection;
  onChange(change: Partial<Connection>): void;
  /** A key is for one provider, so it must not follow the user to another preset. */
  onPreset(preset: Preset): void;
}

const chineseNames: Record<string, string> = { custom: '自定义', gateway: '团队网关' };
const presetChoices = presets.map(({ id, name }) => ({
  value: id,
  label: { en: name, zh: chineseNames[id] ?? name },
}));

function keyHint({ id, needsKey }: Preset): Phrase {
  if (id === 'gateway') return { en: 'The token that your administrator gave you.', zh: '管理员发给你的令牌。' };
  return needsKey
    ? { en: 'Kept in this browser, sent only to that server.', zh: '仅保存在本浏览器，只发往上方地址。' }
    : { en: 'Optional. A local server usually needs none.', zh: '选填。本地服务通常不需要密钥。' };
}

/** The preset, the address and the key. */
export function ConnectionFields({ value: { preset, baseUrl, apiKey }, onChange, onPreset }: Props): ComponentChildren {
  const keyShown = useSignal(false);
  return (
    <>
      <Choices
        look="tiles"
        label={{ en: 'Provider', zh: '服务商' }}
        choices={presetChoices}
        value={preset.id}
        onChange={(id) => onPreset(presetById(id))}
      />
      <Field label={{ en: 'API base URL', zh: 'API 基础地址' }}>
        {(control) => (
          <input
            {...control}
            class="input"
            spellcheck={false}
            placeholder="https://example.com/v1"
            value={baseUrl}
            onInput={({ currentTarget: { value } }) =>
              onChange({ baseUrl: value, preset: value ? presetAt(value, preset) : preset })
            }
          />
        )}
      </Field>
      <Field label={{ en: 'API key', zh: 'API 密钥' }} hint={keyHint(preset)}>
        {(control) => (
          <>
            <input
              {...control}
              {...(keyShown.value ? { type: 'text' } : { type: 'password' })}
              class="input"
              spellcheck={false}
              value={apiKey}
              onInput={({ currentTarget }) => onChange({ apiKey: currentTarget.value })}
            />
            <IconButton
              class="inset"
              icon={keyShown.value ? EyeOff : Eye}
              label={keyShown.value ? { en: 'Hide key', zh: '隐藏密钥' } : { en: 'Show key', zh: '显示密钥' }}
              onClick={() => {
                keyShown.value = !keyShown.value;
              }}
            />
          </>
        )}
      </Field>
    </>
  );
}
