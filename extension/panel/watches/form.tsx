import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ConditionKind, NewWatch, Phrase } from '../../generated/wire.gen.ts';
import { CancelAndSave, Field, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import { TimingFields, timingIn } from '../schedules/timing.tsx';
import { currentTab } from '../state/current-tab.ts';
import { conditions, isNumeric } from './conditions.ts';
import { PartPicker } from './part-picker.tsx';

function textLabel(kind: ConditionKind): Phrase {
  if (isNumeric(kind))
    return { en: 'Words before the number, if there are several', zh: '数字前的文字（有多个数字时）' };
  return kind === 'words' ? { en: 'Condition', zh: '条件' } : { en: 'Words', zh: '文字' };
}

interface Props {
  edited?: NewWatch;
  keep?(watch: NewWatch): Promise<unknown>;
  close(): void;
}

export function WatchForm({
  edited,
  keep = (watch) => call(edited ? 'editWatch' : 'addWatch', watch),
  close,
}: Props): ComponentChildren {
  const form = useRef<HTMLFormElement>(null);
  const saving = useTask();
  const id = useMemo(() => edited?.id ?? crypto.randomUUID(), [edited]);
  const page = currentTab.peek()?.url?.startsWith('http') ? currentTab.peek() : undefined;
  const url = useSignal(edited?.url ?? page?.url ?? '');
  const typedName = useSignal(edited?.name);
  // The tab's title is no name for another address.
  const name = typedName.value ?? ((url.value === page?.url && page.title) || '');
  const part = useSignal(edited?.part);
  const kind = useSignal(edited?.condition.kind ?? 'changes');
  const text = useSignal(edited?.condition.text ?? '');
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  const save = async (data: FormData): Promise<void> => {
    await keep({
      id,
      name,
      url: url.value,
      part: part.value,
      condition: {
        kind: kind.value,
        text: kind.value === 'changes' ? '' : text.value,
        number: Number(data.get('limit')),
      },
      timing: timingIn(data),
    });
    close();
  };
  return (
    <form
      ref={form}
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        void saving.run(() => save(data));
      }}
    >
      <TextField
        label={{ en: 'Name', zh: '名称' }}
        value={name}
        onChange={(typed) => {
          typedName.value = typed;
        }}
      />
      <TextField
        label={{ en: 'Address', zh: '网址' }}
        value={url.value}
        onChange={(typed) => {
          url.value = typed;
        }}
      />
      <PartPicker part={part} url={url} />
      <Field label={{ en: 'Tell me when', zh: '提醒条件' }}>
        {(control) => (
          <select
            {...control}
            class="input"
            value={kind.value}
            onInput={({ currentTarget }) => {
              kind.value = currentTarget.value as ConditionKind;
            }}
          >
            {Object.entries(conditions).map(([value, label]) => (
              <option key={value} value={value}>
                {t(label)}
              </option>
            ))}
          </select>
        )}
      </Field>
      {isNumeric(kind.value) && (
        <Field label={{ en: 'Number', zh: '数字' }}>
          {(control) => (
            <input
              {...control}
              name="limit"
              class="input"
              type="number"
              step="any"
              defaultValue={edited && (edited.condition.number ?? 0)}
              required
            />
          )}
        </Field>
      )}
      {kind.value !== 'changes' && (
        <TextField
          label={textLabel(kind.value)}
          value={text.value}
          onChange={(typed) => {
            text.value = typed;
          }}
        />
      )}
      <TimingFields timing={edited?.timing ?? { repeat: 'hours', every: 1 }} repeating />
      <p class="hint">
        {t({
          en: 'Each check opens the page in a background tab, signed in as you, while Chrome is running.',
          zh: '每次检查都会以你的登录状态在后台标签页中打开页面，Chrome 须保持运行。',
        })}
      </p>
      <FormFoot problem={saving.problem.value}>
        <CancelAndSave onCancel={close} />
      </FormFoot>
    </form>
  );
}
