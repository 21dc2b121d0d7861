import type { ComponentChildren } from 'preact';
import type { MCPStatus, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { now } from '../../ui/clock.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { ServerList } from './server-list.ts';
import { SignIn } from './sign-in.tsx';

function stateOf({ state, retryAt = 0 }: MCPStatus): Phrase {
  switch (state) {
    case 'connected':
      return { en: 'Connected', zh: '已连接' };
    case 'connecting':
      return { en: 'Connecting…', zh: '正在连接…' };
    case 'retrying': {
      const seconds = Math.max(Math.ceil((retryAt - now()) / 1000), 0);
      return { en: `Trying again in ${seconds} s`, zh: `${seconds} 秒后重试` };
    }
    case 'signedOut':
      return { en: 'Not signed in', zh: '未登录' };
    case 'disconnected':
      return { en: 'Disconnected', zh: '已断开' };
    default:
      return { en: 'Off', zh: '已关闭' };
  }
}

/** A server's connection, and the controls for it. */
export function Details({ list, status }: { list: ServerList; status: MCPStatus }): ComponentChildren {
  const changing = useTask();
  const { server, state, problem, protocol, tools = [], stderr, signIn } = status;
  const { id, name, enabled } = server;
  const action = (method: 'connectMcpServer' | 'disconnectMcpServer', label: Phrase): ComponentChildren => (
    <button
      type="button"
      class="button small"
      aria-description={name}
      onClick={() => changing.run(() => list.change(method, { id }))}
    >
      {t(label)}
    </button>
  );
  return (
    <div class="mcp-details">
      <div class="mcp-state">
        <input
          type="checkbox"
          class="switch"
          aria-label={t({ en: `Use ${name}`, zh: `使用 ${name}` })}
          checked={changing.busy.value ? undefined : enabled}
          onChange={({ currentTarget: { checked } }) =>
            changing.run(() => list.change('toggleMcpServer', { id, enabled: checked }))
          }
        />
        {/* A countdown would be read out every second. */}
        <p class="hint" role={state === 'retrying' ? undefined : 'status'} data-state={state}>
          {t(stateOf(status))}
        </p>
        {state === 'retrying' && action('connectMcpServer', { en: 'Connect', zh: '连接' })}
        {state === 'disconnected'
          ? action('connectMcpServer', { en: 'Connect', zh: '连接' })
          : state !== 'off' && action('disconnectMcpServer', { en: 'Disconnect', zh: '断开' })}
      </div>
      <Alert problem={changing.problem.value ?? (signIn?.wanted ? undefined : problem)} />
      {state !== 'off' && <SignIn list={list} server={server} signIn={signIn} />}
      {tools.length > 0 && (
        <Fold
          summary={t({
            en: `Tools (${tools.length}) · MCP ${protocol}`,
            zh: `工具（${tools.length}）· MCP ${protocol}`,
          })}
        >
          <p class="mcp-tools">{tools.join(', ')}</p>
        </Fold>
      )}
      {stderr && (
        <Fold summary={t({ en: 'Output (stderr)', zh: '输出（stderr）' })}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
          <pre class="audit-log mcp-output" tabIndex={0}>
            {stderr}
          </pre>
        </Fold>
      )}
    </div>
  );
}
