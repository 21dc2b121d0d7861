import { useSignal } from '@preact/signals';
import { Square, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  maxShownBytes,
  maxShownInputs,
  maxShownMinutes,
  type SignInInfo,
  type Teaching,
} from '../../generated/wire.gen.ts';
import { IconButton, onSingleClick, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import { showWorkflows } from '../state/workflow-screen.ts';
import { discardTeaching, refreshTeaching } from './state.ts';
import './teach.css';

const hints = {
  recording: {
    en: `Do the job in the page, as you always do, then press Stop. Other tabs are recorded once you act in them. A recording takes ${maxShownInputs} inputs and ${maxShownMinutes} minutes.`,
    zh: `像平时一样在页面中完成操作，然后点击“停止”。在其他标签页中的操作也会被录制。一次录制最多 ${maxShownInputs} 次输入、${maxShownMinutes} 分钟。`,
  },
  full: {
    en: `It stopped at a limit: ${maxShownInputs} inputs, ${maxShownMinutes} minutes or ${formatBytes(maxShownBytes)} of text. Draft these steps, and record the rest as another workflow.`,
    zh: `已达到上限（${maxShownInputs} 次输入、${maxShownMinutes} 分钟或 ${formatBytes(maxShownBytes)} 文本），录制已停止。请先生成这些步骤的草稿，再将其余操作录制为另一个工作流。`,
  },
};

interface OfferProps {
  offer: SignInInfo;
  /** Null if it is not to be saved. */
  name: string | null;
  onChange(name: string | null): void;
}

function Offer({ offer, name, onChange }: OfferProps): ComponentChildren {
  const account = [offer.user, new URL(offer.site).host].filter(Boolean).join(' · ');
  return (
    <div class="teach-offer">
      <label>
        <input type="checkbox" checked={name !== null} onChange={() => onChange(name === null ? offer.name : null)} />
        {t({ en: `Save this sign-in: ${account}`, zh: `保存此登录信息：${account}` })}
      </label>
      {name === null ? (
        <p class="hint">{t({ en: 'Each run will ask for the password.', zh: '每次运行都会询问密码。' })}</p>
      ) : (
        <TextField
          label={{ en: 'Name of the sign-in', zh: '登录信息的名称' }}
          hint={{
            en: 'The password is stored encrypted, and the workflow holds only this name.',
            zh: '密码将加密保存，工作流中只包含此名称。',
          }}
          value={name}
          onChange={onChange}
        />
      )}
    </div>
  );
}

export function Recorder({ teaching }: { teaching: Teaching }): ComponentChildren {
  const { state, steps, offers = [] } = teaching;
  const isOn = state === 'recording';
  const task = useTask();
  const names = useSignal<Record<string, string | null>>({});
  const main = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => main.current?.focus(), []);
  const nameOf = ({ id, name }: SignInInfo): string | null => (id in names.value ? (names.value[id] ?? null) : name);
  const finish = async (): Promise<void> => {
    // Nothing is saved that the user has not been shown.
    if (isOn && (await call('stopTeaching', {})).offers?.length) return refreshTeaching();
    const save = isOn
      ? []
      : offers.flatMap((offer) => (nameOf(offer) === null ? [] : { ...offer, name: nameOf(offer) ?? '' }));
    showWorkflows({ editing: await call('draftTaught', { save }) });
    await discardTeaching();
  };
  const remove = async (id: string): Promise<void> => {
    await call('removeTaughtStep', { id });
    await refreshTeaching();
    main.current?.focus();
  };
  return (
    <div class="teach">
      <h3 class={isOn ? 'teach-on' : undefined} aria-live="polite">
        {t(isOn ? { en: 'Recording', zh: '正在录制' } : { en: 'Recording stopped', zh: '录制已停止' })}
      </h3>
      {(isOn || state === 'full') && <p class="hint">{t(hints[isOn ? 'recording' : 'full'])}</p>}
      <ol class="teach-steps" aria-label={t({ en: 'Recorded steps', zh: '已录制的步骤' })}>
        {steps.map(({ id, label, value }) => (
          <li key={id}>
            <span>
              {t(label)}
              {value && <span class="hint">{value}</span>}
            </span>
            <IconButton
              class="small"
              icon={X}
              label={{ en: `Remove: ${label.en}`, zh: `移除：${label.zh}` }}
              onClick={onSingleClick(() => void task.run(() => remove(id)))}
            />
          </li>
        ))}
      </ol>
      {!isOn &&
        offers.map((offer) => (
          <Offer
            key={offer.id}
            offer={offer}
            name={nameOf(offer)}
            onChange={(name) => {
              names.value = { ...names.value, [offer.id]: name };
            }}
          />
        ))}
      <FormFoot problem={task.problem.value}>
        <div class="form-actions">
          <button type="button" class="button" onClick={onSingleClick(() => void task.run(discardTeaching))}>
            {t({ en: 'Discard', zh: '放弃' })}
          </button>
          <button ref={main} type="button" class="button primary" onClick={onSingleClick(() => void task.run(finish))}>
            {isOn && <Square />}
            {t(isOn ? { en: 'Stop', zh: '停止' } : { en: 'Review the draft', zh: '查看草稿' })}
          </button>
        </div>
      </FormFoot>
    </div>
  );
}
