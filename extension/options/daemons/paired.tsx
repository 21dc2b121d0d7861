import { useSignal } from '@preact/signals';
import { Monitor, Unlink } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Daemon, DetailReply, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { AuditLog } from './audit-log.tsx';
import { type Connection, useConnection } from './connection.ts';
import { Folders } from './folders.tsx';
import { PairForm } from './pair-form.tsx';
import { Program } from './program.tsx';
import { Tokens } from './tokens.tsx';

function stateOf(connection: Connection): Phrase {
  const { detail, problem } = connection.state.value;
  if (detail) return { en: 'Connected', zh: '已连接' };
  if (connection.needsPairing) return { en: 'Needs pairing again', zh: '需要重新配对' };
  return problem ? { en: 'Not answering', zh: '没有响应' } : { en: 'Checking…', zh: '正在检查…' };
}

function Unpair({ connection, onKeep }: { connection: Connection; onKeep(): void }): ComponentChildren {
  const unpairing = useTask();
  const force = !connection.state.value.detail;
  const consequence = force
    ? {
        en: 'Outrigger forgets this agentd. It cannot be told, so it may go on listing this browser.',
        zh: 'Outrigger 将忘记此 agentd。由于无法通知它，它可能仍会列出本浏览器。',
      }
    : { en: 'This browser loses its access. No file is deleted.', zh: '本浏览器将失去访问权限，不会删除任何文件。' };
  return (
    <>
      <div class="saved-question">
        <p role="status">{t(consequence)}</p>
        <button type="button" class="button small" onClick={onKeep}>
          {t({ en: 'Keep', zh: '保留' })}
        </button>
        <button
          type="button"
          class="button small danger"
          onClick={() => unpairing.run(() => call('unpairDaemon', { address: connection.address, force }))}
        >
          {t({ en: 'Unpair', zh: '取消配对' })}
        </button>
      </div>
      <Alert problem={unpairing.problem.value} />
    </>
  );
}

/** A daemon's state, and all that can be done to it. */
export function PairedDaemon({ daemon: { address, name } }: { daemon: Daemon }): ComponentChildren {
  const connection = useConnection(address);
  const program = useTask<Phrase>();
  const asking = useSignal(false);
  const lastSeen = useSignal<DetailReply>();
  const toggle = (): void => {
    asking.value = !asking.value;
  };
  const { detail, problem } = connection.state.value;
  if (detail) lastSeen.value = detail;
  // A daemon that restarts is away for a moment, which should not close what is open.
  const shown = program.busy.value ? lastSeen.value : detail;
  return (
    <section class="saved daemon" aria-label={name}>
      <div class="saved-row">
        <span class="saved-icon" aria-hidden="true">
          <Monitor />
        </span>
        <div>
          <h3 class="setting-name truncate">{name}</h3>
          <p class="hint" role="status">
            <span class={detail ? 'daemon-connected' : ''}>{t(stateOf(connection))}</span> · {address}
          </p>
        </div>
        <IconButton icon={Unlink} label={{ en: `Unpair ${name}`, zh: `取消配对 ${name}` }} onClick={toggle} />
      </div>
      {asking.value && <Unpair connection={connection} onKeep={toggle} />}
      {connection.needsPairing && <PairForm address={address} />}
      {!shown && !connection.needsPairing && <Alert problem={program.problem.value ?? problem} />}
      {shown && (
        <div class="daemon-folds">
          <Fold summary={t({ en: 'Allowed folders', zh: '允许的文件夹' })}>
            <Folders connection={connection} detail={shown} />
          </Fold>
          <Fold summary={t({ en: 'Who has access', zh: '访问权限' })}>
            <Tokens address={address} />
          </Fold>
          <Fold summary={t({ en: 'Audit log', zh: '审计日志' })}>
            <AuditLog address={address} />
          </Fold>
          <Fold summary={t({ en: 'Version, restart and update', zh: '版本、重启与更新' })}>
            <Program connection={connection} detail={shown} task={program} />
          </Fold>
        </div>
      )}
    </section>
  );
}
