// What is left for the user to do, before a restore and after it.
import type { ComponentChildren } from 'preact';
import type { Outcome } from '../backup/plan.ts';
import type { Phrase } from '../generated/wire.gen.ts';
import { Alert } from '../ui/alert.tsx';
import { call } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { openSettings } from '../ui/settings.ts';
import { useTask } from '../ui/task.ts';

const pausedNames = ({ paused }: Outcome): string[] => [...paused.schedules, ...paused.watches].map(({ name }) => name);

export function ToDo({ outcome }: { outcome: Outcome }): ComponentChildren {
  const { providers, managedKey, signIns, daemons } = outcome.missing;
  const { policy, noAgentd } = locks.value;
  const managed =
    managedKey && !policy?.endpoint?.apiKey ? [t({ en: 'your organisation’s server', zh: '你所在组织的服务器' })] : [];
  // What a policy rules out is nothing to do.
  const keys = policy?.endpoint ? managed : [...providers, ...managed];
  const lines: Array<[Phrase, string[]]> = [
    [{ en: 'API keys to enter again: ', zh: '需重新输入的 API 密钥：' }, keys],
    [{ en: 'Sign-ins to save again: ', zh: '需重新保存的登录信息：' }, signIns],
    [{ en: 'agentd to pair again: ', zh: '需重新配对的 agentd：' }, noAgentd ? [] : daemons],
    [{ en: 'Schedules and watches that are paused: ', zh: '已暂停的定时任务和监视：' }, pausedNames(outcome)],
  ];
  const shown = lines.filter(([, names]) => names.length > 0);
  if (shown.length === 0) return null;
  return (
    <section>
      <h2>{t({ en: 'Left for you to do', zh: '需要你处理' })}</h2>
      <ul>
        {shown.map(([label, names]) => (
          <li key={label.en}>{t(label) + names.join(', ')}</li>
        ))}
      </ul>
    </section>
  );
}

async function resume({ paused }: Outcome): Promise<true> {
  for (const { id } of paused.schedules) await call('pauseSchedule', { id, paused: false });
  for (const { id } of paused.watches) await call('pauseWatch', { id, paused: false });
  return true;
}

export function Result({ outcome }: { outcome: Outcome }): ComponentChildren {
  const resuming = useTask<true>();
  const resumed = resuming.result.value;
  const left = resumed ? { ...outcome, paused: { schedules: [], watches: [] } } : outcome;
  const anyPaused = pausedNames(left).length > 0;
  return (
    <>
      <p role="status">
        {t({ en: 'The backup is restored.', zh: '备份已恢复。' })}
        {resumed && t({ en: ' Schedules and watches are on again.', zh: '定时任务和监视已重新开启。' })}
      </p>
      <ToDo outcome={left} />
      {anyPaused && (
        <p class="hint">
          {t({
            en: 'If the backup came from a browser that is still in use, pause them there first, or both will run them. Times that have passed do not run.',
            zh: '如果备份来自仍在使用的浏览器，请先在那里暂停，否则两边都会运行。已错过的时间不会补跑。',
          })}
        </p>
      )}
      <Alert problem={resuming.problem.value} />
      <div class="form-actions">
        {anyPaused && (
          <button type="button" class="button" onClick={() => resuming.run(() => resume(outcome))}>
            {t({ en: 'Resume schedules and watches', zh: '恢复定时任务和监视' })}
          </button>
        )}
        <button type="button" class="button primary" onClick={openSettings}>
          {t({ en: 'Open settings', zh: '打开设置' })}
        </button>
      </div>
    </>
  );
}
