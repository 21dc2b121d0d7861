import { useSignal } from '@preact/signals';
import { ExternalLink, Eye, Pause, Pencil, RefreshCw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, Watch } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { DeleteButton, IconButton, Spinner } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { describeTiming, formatTime } from '../parts/timing.ts';
import { describeCondition } from './conditions.ts';
import { History } from './history.tsx';

function stateOf({ paused, checked, alerted, requests, tokens = 0 }: Watch): string {
  const phrases: Array<Phrase | false | 0 | undefined> = [
    paused && { en: 'Paused', zh: '已暂停' },
    checked
      ? { en: `Checked ${formatTime(checked)}`, zh: `检查于 ${formatTime(checked)}` }
      : { en: 'Not checked yet', zh: '尚未检查' },
    alerted && { en: `Last alert ${formatTime(alerted)}`, zh: `上次提醒 ${formatTime(alerted)}` },
    requests && {
      en: `Model requests: ${requests}, tokens: ${tokens}`,
      zh: `模型请求 ${requests} 次，${tokens} token`,
    },
  ];
  return phrases.flatMap((phrase) => (phrase ? t(phrase) : [])).join('\n');
}

export function WatchRow({ watch, edit, removed }: { watch: Watch; edit(): void; removed(): void }): ComponentChildren {
  const { given, paused, problem } = watch;
  const { id, name, url, part } = given;
  const acting = useTask();
  const checking = useSignal(false);
  const check = async (): Promise<void> => {
    if (checking.value) return;
    checking.value = true;
    await acting.run(() => call('checkWatch', { id }));
    checking.value = false;
  };
  return (
    <li>
      <h3>{name}</h3>
      <p class="hint">
        {[
          new URL(url).host,
          part && t({ en: 'One element', zh: '单个元素' }),
          describeCondition(given.condition),
          describeTiming(given.timing),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <p class="hint watch-state" role="status">
        {stateOf(watch)}
      </p>
      {problem && <p class="workflow-problem">{t(problem.message)}</p>}
      <Alert problem={acting.problem.value} />
      <div class="workflow-actions">
        <IconButton
          class="small"
          icon={ExternalLink}
          label={{ en: `Open ${name}`, zh: `打开 ${name}` }}
          onClick={() => chrome.tabs.create({ url })}
        />
        <IconButton
          class="small"
          icon={paused ? Eye : Pause}
          label={paused ? { en: `Resume ${name}`, zh: `恢复 ${name}` } : { en: `Pause ${name}`, zh: `暂停 ${name}` }}
          onClick={() => acting.run(() => call('pauseWatch', { id, paused: !paused }))}
        />
        <IconButton class="small" icon={Pencil} label={{ en: `Edit ${name}`, zh: `编辑 ${name}` }} onClick={edit} />
        <DeleteButton
          name={name}
          question={{
            en: `Delete the watch “${name}”? Its condition and its history of changes will be lost.`,
            zh: `删除页面监视“${name}”？其条件和变化记录将被删除。`,
          }}
          remove={() => acting.run(() => call('deleteWatch', { id }).then(removed))}
        />
        <button
          type="button"
          class="button small"
          aria-label={t({ en: `Check now: ${name}`, zh: `立即检查：${name}` })}
          onClick={check}
        >
          {checking.value ? <Spinner /> : <RefreshCw />}
          {t({ en: 'Check now', zh: '立即检查' })}
        </button>
      </div>
      <Fold summary={t({ en: 'History', zh: '历史记录' })}>
        <History watch={watch} />
      </Fold>
    </li>
  );
}
