import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Phrase, Settings } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { LockNote } from './locked.tsx';
import { Setting } from './setting.tsx';
import { useTyped } from './unsaved.ts';

interface Row {
  label: Phrase;
  hint?: Phrase;
}

interface Changes<Value> {
  change(value: Value, current: Settings): Partial<Settings>;
}

export function SwitchSetting(
  props: Row & Changes<boolean> & { checked: boolean; locked?: boolean },
): ComponentChildren {
  return (
    <Setting>
      {(save) => (
        <>
          <Field inline label={props.label} hint={props.hint}>
            {(control) => (
              <input
                {...control}
                type="checkbox"
                class="switch"
                checked={props.checked}
                disabled={props.locked}
                onChange={({ currentTarget: { checked } }) => save((current) => props.change(checked, current))}
              />
            )}
          </Field>
          {props.locked && <LockNote />}
        </>
      )}
    </Setting>
  );
}

export interface NumberRow extends Row {
  unit?: Phrase;
  fractional?: boolean;
  /** What 0 stands for. With it, 0 is shown as an empty field. */
  zero?: Phrase;
}

const notANumber = { code: 'input', message: { en: 'Enter a number.', zh: '请输入数字。' } };

export function NumberSetting(props: NumberRow & Changes<number> & { value: number }): ComponentChildren {
  const { label, hint, unit, fractional, zero, value, change } = props;
  const typed = useTyped(zero && value === 0 ? '' : String(value));
  const unreadable = useSignal(false);

  function read(input: HTMLInputElement): number | undefined {
    // A field that the browser cannot read looks empty, and must not lift a cap.
    unreadable.value = input.validity.badInput || (!zero && input.value === '');
    if (unreadable.value) return undefined;
    // The core names the range, provided that it can read the number.
    const number = Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number(input.value), Number.MAX_SAFE_INTEGER));
    return fractional ? number : Math.ceil(number);
  }

  return (
    <Setting>
      {(save) => (
        <>
          <Field inline label={label} hint={hint}>
            {(control) => (
              <>
                <input
                  {...control}
                  class="input limit"
                  type="number"
                  step={fractional ? 'any' : 1}
                  placeholder={zero && t(zero)}
                  value={typed.text}
                  onInput={typed.onInput}
                  onChange={({ currentTarget }) => {
                    const number = read(currentTarget);
                    if (number !== undefined) void typed.settle(save((current) => change(number, current)));
                  }}
                />
                {unit && <span class="hint inset unit">{t(unit)}</span>}
              </>
            )}
          </Field>
          <Alert problem={unreadable.value ? notANumber : undefined} />
        </>
      )}
    </Setting>
  );
}
