import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Daemon, LaunchReply, PairReply, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Choices, TextField } from '../../ui/controls.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { clients, programOf } from './clients.ts';
import './client-config.css';

function Config({ about, text }: { about: Phrase; text: string }): ComponentChildren {
  return (
    <figure class="client-config">
      <figcaption>
        <span>{t(about)}</span>
        <CopyButton label={{ en: 'Copy this config', zh: '复制此配置' }} text={() => text} />
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}

/** What to paste into an MCP client, so that it reaches this browser through one daemon. */
export function ClientConfig({ daemon: { address, name } }: { daemon: Daemon }): ComponentChildren {
  const [launch, issuing] = [useTask<LaunchReply>(), useTask<PairReply>()];
  const clientName = useSignal('');
  // biome-ignore lint/correctness/useExhaustiveDependencies: each daemon has a component of its own
  useEffect(() => void launch.run(() => call('describeLaunch', { address })), []);
  const picked = useSignal(clients[0].name);
  const client = clients.find((each) => each.name === picked.value) ?? clients[0];
  const unnamed = t({ en: 'MCP client', zh: 'MCP 客户端' });
  const token = issuing.result.value?.token;
  return (
    <div class="daemon-part">
      <h3 class="setting-name">{t({ en: `Connect a client on ${name}`, zh: `连接 ${name} 上的客户端` })}</h3>
      <Choices
        look="segments"
        label={{ en: 'Client', zh: '客户端' }}
        choices={clients.map((each) => ({ value: each.name, label: { en: each.name, zh: each.name } }))}
        value={client.name}
        onChange={(value) => {
          picked.value = value;
        }}
      />
      <Config about={client.where} text={client.stdio(programOf(launch.result.value))} />
      <form
        class="daemon-controls"
        onSubmit={(event) => {
          event.preventDefault();
          if (!issuing.busy.value)
            void issuing.run(() =>
              call('newToken', { address, request: { name: clientName.value.trim() || unnamed } }),
            );
        }}
      >
        <TextField
          label={{ en: 'Or over HTTP, for the client named', zh: '或通过 HTTP 连接，客户端名称' }}
          placeholder={unnamed}
          value={clientName.value}
          onChange={(text) => {
            clientName.value = text;
          }}
        />
        <button type="submit" class="button">
          {t({ en: 'Create token', zh: '创建令牌' })}
        </button>
      </form>
      <Alert problem={issuing.problem.value} />
      <Config
        about={
          token
            ? {
                en: 'The token is shown only now. Revoke it under “Who has access”.',
                zh: '令牌仅显示这一次，可在“访问权限”中撤销。',
              }
            : { en: 'Create a token here, or with “agentd token”.', zh: '请在此处或用“agentd token”创建令牌。' }
        }
        text={client.http({ url: `http://${address}/mcp`, headers: { Authorization: `Bearer ${token ?? 'TOKEN'}` } })}
      />
    </div>
  );
}
