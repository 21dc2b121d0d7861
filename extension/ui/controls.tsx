import type { Signal } from '@preact/signals';
import { LoaderCircle, type LucideIcon, Trash2 } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Phrase } from '../generated/wire.gen.ts';
import { t } from './i18n.ts';
import { isRepeat } from './repeats.ts';

export function Logo({ size }: { size: number }): ComponentChildren {
  return <img src="/icons/mark.svg" alt="" width={size} height={size} />;
}

export function Spinner(): ComponentChildren {
  return <LoaderCircle class="spinner" />;
}

type IconButtonProps = Pick<ButtonHTMLAttributes, 'onClick' | 'disabled' | 'popovertarget' | 'style'> & {
  icon: LucideIcon;
  label: Phrase;
  class?: string;
};

export function IconButton({ icon: Icon, label, class: variant = '', ...rest }: IconButtonProps): ComponentChildren {
  return (
    <button type="button" class={`icon-button ${variant}`} aria-label={t(label)} title={t(label)} {...rest}>
      <Icon />
    </button>
  );
}

/** For a button that must not act twice, though it stays in its place: ignores a double click's second half, and a held key. */
export function onSingleClick(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (!isRepeat(event)) act();
  };
}

/** Asks first, for what cannot be undone. */
export function onceConfirmed(question: Phrase, act: () => void): (event: MouseEvent) => void {
  return onSingleClick(() => confirm(t(question)) && act());
}

interface DeleteProps {
  name: string;
  /** Says what will go. Without it the row goes at once, and the list must offer to undo that. */
  question?: Phrase;
  remove(): void;
}

export function DeleteButton({ name, question, remove }: DeleteProps): ComponentChildren {
  const label = { en: `Delete ${name}`, zh: `删除 ${name}` };
  const onClick = question ? onceConfirmed(question, remove) : onSingleClick(remove);
  return <IconButton class="small" icon={Trash2} label={label} onClick={onClick} />;
}

interface ShowMoreProps {
  /** How many of the list's rows are drawn. */
  rows: Signal<number>;
  total: number;
  step: number;
}

export function ShowMore({ rows, total, step }: ShowMoreProps): ComponentChildren {
  const hidden = total - rows.value;
  if (hidden <= 0) return null;
  return (
    <button
      type="button"
      class="button quiet"
      onClick={() => {
        rows.value += step;
      }}
    >
      {t({ en: `Show more (${hidden})`, zh: `显示更多（${hidden}）` })}
    </button>
  );
}

export interface Choice<Value> {
  value: Value;
  label: Phrase;
  hint?: Phrase;
  icon?: LucideIcon;
}

interface ChoicesProps<Value> {
  label: Phrase;
  choices: Choice<Value>[];
  value: Value;
  onChange(value: Value): void;
  /** Follows a click or Enter, but not the arrow keys, which only move through the choices. */
  onPick?(): void;
  look: 'segments' | 'tiles' | 'rows';
  disabled?: boolean;
}

/** Radio buttons. A choice's hint describes it and is no part of its name. */
export function Choices<Value extends string>(props: ChoicesProps<Value>): ComponentChildren {
  const group = useId();
  return (
    <div class={`choices ${props.look}`} role="radiogroup" aria-label={t(props.label)}>
      {props.choices.map(({ value, label, hint, icon: Icon }) => (
        <div class="choice" key={value}>
          <input
            type="radio"
            id={group + value}
            name={group}
            disabled={props.disabled}
            checked={value === props.value}
            aria-describedby={hint && `${group + value}-hint`}
            onChange={() => props.onChange(value)}
            onClick={({ detail }) => detail > 0 && setTimeout(() => props.onPick?.())}
            onKeyUp={({ key }) => key === 'Enter' && props.onPick?.()}
          />
          {Icon && <Icon />}
          <div>
            <label for={group + value}>{t(label)}</label>
            {hint && (
              <p class="hint" id={`${group + value}-hint`}>
                {t(hint)}
              </p>
            )}
          </div>
        </div>
      ))}
    </div>
  );
}

interface FieldProps {
  label: Phrase;
  hint?: Phrase;
  /** Puts the control beside its label, not below it. */
  inline?: boolean;
  /** Draws the control, with the attributes that tie it to the label and hint. */
  children(control: { id: string; 'aria-describedby'?: string }): ComponentChildren;
}

export function Field({ label, hint, inline, children }: FieldProps): ComponentChildren {
  const id = useId();
  return (
    <div class={inline ? 'field inline' : 'field'}>
      <label for={id}>{t(label)}</label>
      <div class="field-control">{children({ id, 'aria-describedby': hint && `${id}-hint` })}</div>
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {t(hint)}
        </p>
      )}
    </div>
  );
}

export interface TextProps extends Pick<FieldProps, 'label' | 'hint'> {
  value: string;
  onChange(text: string): void;
  placeholder?: string;
  inputMode?: 'numeric' | 'decimal';
  /** Shows dots in place of the text. */
  secret?: boolean;
}

/** One line of text, reported as it is typed. */
export function TextField({ label, hint, onChange, secret, ...attributes }: TextProps): ComponentChildren {
  const kind = secret ? ({ type: 'password', autocomplete: 'off' } as const) : {};
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          {...attributes}
          {...kind}
          class="input"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

/** The end of a form. */
export function CancelAndSave({ onCancel }: { onCancel(): void }): ComponentChildren {
  return (
    <div class="form-actions">
      <button type="button" class="button" onClick={onCancel}>
        {t({ en: 'Cancel', zh: '取消' })}
      </button>
      <button type="submit" class="button primary">
        {t({ en: 'Save', zh: '保存' })}
      </button>
    </div>
  );
}
