import type { ComponentChildren } from 'preact';
import type { Schedule, WorkflowInfo } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { closeDialog, Dialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { describeTiming } from '../parts/timing.ts';

export async function schedulesUsing({ ref }: WorkflowInfo): Promise<Schedule[]> {
  const { list } = await call('listSchedules', {});
  return list.filter(({ task }) => task.workflow?.file === ref.file && task.workflow.daemon === ref.daemon);
}

interface Props {
  name: string;
  schedules: Schedule[];
  remove(): void;
}

/** Asks before a workflow that schedules run is deleted. */
export function InUseWarning({ name, schedules, remove }: Props): ComponentChildren {
  return (
    <Dialog light title={{ en: `Delete “${name}”?`, zh: `删除“${name}”？` }}>
      <div class="prompt-form">
        <p>{t({ en: 'These schedules use it:', zh: '以下定时任务在使用它：' })}</p>
        <ul class="workflow-users">
          {schedules.map(({ id, terms, timing }) => (
            <li key={id}>{`${terms.name} · ${describeTiming(timing)}`}</li>
          ))}
        </ul>
        <p class="hint">
          {t({
            en: 'They will be paused. In Schedules you can give them another workflow, or delete them. Undoing the deletion does not resume them.',
            zh: '它们将被暂停。你可以在“定时任务”中为其另选工作流或将其删除。撤销删除不会恢复它们。',
          })}
        </p>
        <div class="form-actions">
          <button type="button" class="button" onClick={closeDialog}>
            {t({ en: 'Cancel', zh: '取消' })}
          </button>
          <button
            type="button"
            class="button primary"
            onClick={() => {
              closeDialog();
              remove();
            }}
          >
            {t({ en: 'Delete and pause', zh: '删除并暂停' })}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
