import type { ComponentChildren } from 'preact';
import type { DetailReply, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Spinner } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatBytes, formatDuration, formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import type { Task } from '../../ui/task.ts';
import type { Connection } from './connection.ts';

function factsOf(detail: DetailReply): Array<[Phrase, string | number]> {
  return [
    [{ en: 'Version', zh: '版本' }, `${detail.version}, ${detail.platformName} ${detail.arch}`],
    [{ en: 'Started', zh: '启动时间' }, formatMoment(detail.startedAt)],
    [{ en: 'Memory', zh: '内存' }, formatBytes(detail.resourceUsage.memoryBytes)],
    [{ en: 'Shell', zh: 'Shell' }, detail.shell],
    [{ en: 'Time for a command', zh: '命令时限' }, formatDuration(detail.commandTimeout)],
    [{ en: 'Commands running', zh: '运行中的命令' }, detail.runningProcesses],
    [{ en: 'Search', zh: '搜索' }, detail.searchTools.rg ? 'ripgrep' : t({ en: 'Built in', zh: '内置' })],
  ];
}

async function restart(address: string): Promise<Phrase> {
  await call('restartDaemon', { address });
  return { en: 'Restarted.', zh: '已重启。' };
}

async function update(address: string): Promise<Phrase> {
  const { updated, version } = await call('updateDaemon', { address });
  if (updated) return { en: `Updated to ${version}.`, zh: `已更新到 ${version}。` };
  return { en: `${version} is the latest version.`, zh: `${version} 已是最新版本。` };
}

interface Props {
  connection: Connection;
  detail: DetailReply;
  task: Task<Phrase>;
}

export function Program({ connection, detail, task }: Props): ComponentChildren {
  const start = (work: typeof restart) => (): void => {
    if (!task.busy.value) void task.run(() => work(connection.address).finally(() => connection.check()));
  };
  return (
    <div class="daemon-part">
      <dl class="daemon-facts">
        {factsOf(detail).map(([label, value]) => (
          <div key={label.en}>
            <dt>{t(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        {t({
          en: '“agentd config” sets the limits, and where updates come from. A restart ends running commands.',
          zh: '可用“agentd config”设置各项限制和更新来源。重启会结束运行中的命令。',
        })}
      </p>
      <div class="button-row">
        <button type="button" class="button small" onClick={start(restart)}>
          {t({ en: 'Restart', zh: '重启' })}
        </button>
        <button type="button" class="button small" onClick={start(update)}>
          {t({ en: 'Update', zh: '更新' })}
        </button>
        {task.busy.value && <Spinner />}
        <span role="status">{task.result.value && t(task.result.value)}</span>
      </div>
      <Alert problem={task.problem.value} />
    </div>
  );
}
