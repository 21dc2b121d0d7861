import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Grant } from '../generated/wire.gen.ts';
import { Alert } from '../ui/alert.tsx';
import { Choices } from '../ui/controls.tsx';
import { call, onPush } from '../ui/core.ts';
import { formatSince } from '../ui/format.ts';
import { t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { modeLabel, modes } from '../ui/modes.ts';
import { intendedSettings } from '../ui/settings.ts';
import { useTask } from '../ui/task.ts';
import { LockNote } from './parts/locked.tsx';
import { SwitchSetting } from './parts/rows.tsx';
import { Setting } from './parts/setting.tsx';

const grants = signal<Grant[]>([]);

onPush((push) => {
  if (push.grants) grants.value = push.grants.list;
});

function Grants(): ComponentChildren {
  const revoking = useTask();
  return (
    <div class="setting">
      <div>
        <h3 class="setting-name">{t({ en: 'Always allowed', zh: '始终允许' })}</h3>
        {grants.value.length > 0 && (
          <p class="hint">
            {t({ en: 'Revoke one, and Outrigger asks about it again.', zh: '撤销后，Outrigger 会再次就此询问你。' })}
          </p>
        )}
        {grants.value.length === 0 && (
          <p class="hint">
            {t({
              en: 'Nothing yet. What you approve with “Always allow” is listed here.',
              zh: '暂无。你选择“始终允许”的项目会列在这里。',
            })}
          </p>
        )}
      </div>
      <ul class="grants">
        {grants.value.map(({ need, label, at }) => (
          <li key={JSON.stringify(need)}>
            <div>
              <p>{t(label)}</p>
              <p class="hint">{formatSince(at)}</p>
            </div>
            <button
              type="button"
              class="button small"
              aria-description={t(label)}
              onClick={() => revoking.run(() => call('revokeGrant', need))}
            >
              {t({ en: 'Revoke', zh: '撤销' })}
            </button>
          </li>
        ))}
      </ul>
      <Alert problem={revoking.problem.value} />
    </div>
  );
}

export function Permissions(): ComponentChildren {
  const { mode, confirmSensitive, confirmConsequential } = intendedSettings.value;
  const locked = locks.value.policy?.readOnly;
  return (
    <>
      <Setting>
        {(save) => (
          <>
            <Choices
              look="rows"
              label={modeLabel}
              choices={locked ? [modes.readOnly] : Object.values(modes)}
              disabled={locked}
              value={mode}
              onChange={(chosen) => save(() => ({ mode: chosen }))}
            />
            {locked && <LockNote />}
          </>
        )}
      </Setting>
      <SwitchSetting
        label={{ en: 'Confirm what cannot be taken back', zh: '确认无法撤回的操作' }}
        hint={{
          en: 'Asks before paying, ordering, sending, publishing, deleting or changing access, in Auto mode too.',
          zh: '付款、下单、发送、发布、删除或更改权限前先询问，自动模式下也是如此。',
        }}
        checked={confirmConsequential}
        change={(checked) => ({ confirmConsequential: checked })}
      />
      <SwitchSetting
        label={{ en: 'Confirm sensitive actions', zh: '确认敏感操作' }}
        hint={{
          en: 'Asks each time before an action such as closing one of your tabs.',
          zh: '每次执行关闭你的标签页等操作前都先询问。',
        }}
        checked={confirmSensitive}
        change={(checked) => ({ confirmSensitive: checked })}
      />
      <Grants />
    </>
  );
}
