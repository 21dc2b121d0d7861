import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { type Phrase, temperaturePresets } from '../generated/wire.gen.ts';
import { Choices } from './controls.tsx';
import { t } from './i18n.ts';
import './temperature.css';

interface Props {
  value: number | undefined;
  onChange(value: number | undefined): void;
  /** Says what applies while no value is set. */
  unsetHint?: Phrase;
}

const label = { en: 'Temperature', zh: '温度' };
const providers = { en: 'Left to the provider.', zh: '由服务商决定。' };
const scale = { en: 'Lower is steadier, higher is more varied.', zh: '越低越稳定，越高越多变。' };
const choices = [
  { value: '', label: { en: 'Default', zh: '默认' } },
  ...temperaturePresets.map(String).map((value) => ({ value, label: { en: value, zh: value } })),
];

/** Presets and a slider. A drag is reported once, when it ends. */
export function Temperature({ value, onChange, unsetHint = providers }: Props): ComponentChildren {
  const dragged = useSignal<number>();
  const shown = dragged.value ?? value;
  return (
    <div class={shown === undefined ? 'temperature unset' : 'temperature'}>
      <p class="temperature-name">
        {t(label)} <span>{shown}</span>
      </p>
      <Choices
        look="segments"
        label={{ en: 'Temperature presets', zh: '温度预设' }}
        choices={choices}
        value={String(shown ?? '')}
        onChange={(chosen) => onChange(chosen ? Number(chosen) : undefined)}
      />
      <input
        type="range"
        aria-label={t(label)}
        aria-valuetext={shown === undefined ? t(unsetHint) : undefined}
        min={0}
        max={2}
        step={0.05}
        value={shown ?? 1}
        onInput={({ currentTarget }) => {
          dragged.value = currentTarget.valueAsNumber;
        }}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.valueAsNumber);
          dragged.value = undefined;
        }}
      />
      <p class="hint">{t(shown === undefined ? unsetHint : scale)}</p>
    </div>
  );
}
