// Where each parameter of a batch gets its value: from a column, or from one that the user gives for all rows.
import type { Signal } from '@preact/signals';
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { BatchColumn, Parameter, Phrase } from '../../generated/wire.gen.ts';
import { Field } from '../../ui/controls.tsx';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';

/** By a column's index: its parameter, '' if it is left out, and nothing until the user has said. */
export type Mapping = Record<number, string | undefined>;

export const verbatim = (text: string): Phrase => ({ en: text, zh: text });
const choose: Phrase = { en: 'Choose…', zh: '请选择…' };

interface PickProps {
  label: Phrase;
  hint?: Phrase;
  options: [value: string, label: Phrase][];
  /** Until it is one of the options, the form cannot be sent. */
  value: string | undefined;
  onPick(value: string): void;
}

export function Pick({ label, hint, options, value, onPick }: PickProps): ComponentChildren {
  const at = options.findIndex(([each]) => each === value);
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          class="input"
          required
          value={at < 0 ? '' : String(at)}
          onChange={({ currentTarget }) => onPick(options[Number(currentTarget.value)]?.[0] ?? '')}
        >
          {at < 0 && <option value="">{t(choose)}</option>}
          {options.map(([each, text], index) => (
            <option key={each} value={String(index)}>
              {t(text)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface ColumnsProps {
  columns: BatchColumn[];
  names: string[];
  mapping: Signal<Mapping>;
}

export function Columns({ columns, names, mapping }: ColumnsProps): ComponentChildren {
  const options: PickProps['options'] = [
    ...names.map((name): [string, Phrase] => [name, verbatim(name)]),
    ['', { en: 'Leave it out', zh: '不使用此列' }],
  ];
  const pickerOf = ({ index, heading, firstValue }: BatchColumn): ComponentChildren => (
    <Pick
      key={index}
      label={{ en: `Column “${heading}”`, zh: `“${heading}”列` }}
      hint={
        firstValue ? { en: `Such as ${firstValue.slice(0, 80)}`, zh: `例如 ${firstValue.slice(0, 80)}` } : undefined
      }
      options={options}
      value={mapping.value[index]}
      onPick={(name) => {
        const others = Object.entries(mapping.value).map(([at, had]) => [at, name && had === name ? '' : had]);
        mapping.value = { ...Object.fromEntries(others), [index]: name };
      }}
    />
  );
  const [matched, others] = [columns.filter(({ named }) => named), columns.filter(({ named }) => !named)];
  const leaveOutRest = (): void => {
    mapping.value = Object.fromEntries(columns.map(({ index }) => [index, mapping.value[index] ?? '']));
  };
  return (
    <div class="batch-section">
      {others.length > 0 && <h3>{t({ en: 'Columns that match no parameter', zh: '未对应到参数的列' })}</h3>}
      {others.map(pickerOf)}
      {others.length > 1 && (
        <button type="button" class="button small batch-button" onClick={leaveOutRest}>
          {t({ en: 'Leave out the rest', zh: '其余的列都不使用' })}
        </button>
      )}
      {matched.length > 0 && (
        <Fold
          summary={t({ en: `Columns matched by name (${matched.length})`, zh: `按名称对应的列（${matched.length}）` })}
        >
          <div class="batch-section">{matched.map(pickerOf)}</div>
        </Fold>
      )}
    </div>
  );
}

interface CommonProps {
  parameter: Parameter;
  /** Whether an empty value is sent as one, and does not stand for the default. */
  mayBeEmpty: boolean;
  value: string | undefined;
  onChange(value: string | undefined): void;
}

/** Stands for a value that is typed in, and can be no cell's. */
const typed = '\0';

function optionsFor({ type, choices, default: saved }: Parameter): PickProps['options'] {
  if (choices) return choices.map((choice) => [choice, verbatim(choice)]);
  if (type === 'boolean') {
    return [
      ['true', { en: 'Yes', zh: '是' }],
      ['false', { en: 'No', zh: '否' }],
    ];
  }
  const other: PickProps['options'] = [[typed, { en: 'Type a value…', zh: '输入一个值…' }]];
  return saved ? [[saved, { en: `The saved value: ${saved}`, zh: `保存的值：${saved}` }], ...other] : other;
}

/** Nothing is chosen at first: the saved value is often that of the row that was recorded. */
export function CommonValue({ parameter, mayBeEmpty, value, onChange }: CommonProps): ComponentChildren {
  const { name, type, description } = parameter;
  const options = optionsFor(parameter);
  if (mayBeEmpty && type !== 'boolean') options.push(['', { en: 'Leave it empty', zh: '留空' }]);
  const onlyTyped = options.length === 1 && options[0]?.[0] === typed;
  const typing = useSignal(onlyTyped);
  const hint = description ? verbatim(description) : undefined;
  return (
    <>
      {!onlyTyped && (
        <Pick
          label={verbatim(name)}
          hint={hint}
          options={options}
          value={typing.value ? typed : value}
          onPick={(picked) => {
            typing.value = picked === typed;
            onChange(typing.value ? undefined : picked);
          }}
        />
      )}
      {typing.value && (
        <Field
          label={onlyTyped ? verbatim(name) : { en: `Value of ${name}`, zh: `${name} 的值` }}
          hint={onlyTyped ? hint : undefined}
        >
          {(control) => (
            <textarea
              {...control}
              class="input"
              rows={1}
              required
              value={value ?? ''}
              onInput={({ currentTarget }) => onChange(currentTarget.value || undefined)}
            />
          )}
        </Field>
      )}
    </>
  );
}
