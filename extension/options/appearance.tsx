import type { ComponentChildren } from 'preact';
import type { Phrase, Settings } from '../generated/wire.gen.ts';
import { type Choice, Choices } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { intendedSettings } from '../ui/settings.ts';
import { SwitchSetting } from './parts/rows.tsx';
import { Setting } from './parts/setting.tsx';
import { TypingDelay } from './typing-delay.tsx';

interface Props<Name extends keyof Settings> {
  name: Name;
  label: Phrase;
  choices: Choice<Settings[Name]>[];
}

function Picker<Name extends 'language' | 'theme'>({ name, label, choices }: Props<Name>): ComponentChildren {
  const value = intendedSettings.value[name];
  return (
    <Setting>
      {(save) => (
        <div class="setting-line">
          <span class="setting-name">{t(label)}</span>
          <Choices
            look="segments"
            label={label}
            choices={choices}
            value={value}
            onChange={(chosen) => save(() => ({ [name]: chosen }))}
          />
        </div>
      )}
    </Setting>
  );
}

export function Appearance(): ComponentChildren {
  return (
    <>
      <Picker
        name="language"
        label={{ en: 'Language', zh: '语言' }}
        choices={[
          { value: 'auto', label: { en: 'Browser', zh: '跟随浏览器' } },
          { value: 'en', label: { en: 'English', zh: 'English' } },
          { value: 'zh', label: { en: '中文', zh: '中文' } },
        ]}
      />
      <Picker
        name="theme"
        label={{ en: 'Theme', zh: '主题' }}
        choices={[
          { value: 'auto', label: { en: 'System', zh: '跟随系统' } },
          { value: 'light', label: { en: 'Light', zh: '浅色' } },
          { value: 'dark', label: { en: 'Dark', zh: '深色' } },
        ]}
      />
      <SwitchSetting
        label={{ en: 'Sound', zh: '提示音' }}
        hint={{ en: 'A chime when Outrigger asks you a question.', zh: 'Outrigger 向你提问时响起。' }}
        checked={intendedSettings.value.sound}
        change={(sound) => ({ sound })}
      />
      <TypingDelay />
    </>
  );
}
