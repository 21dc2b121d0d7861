import { Lock } from 'lucide-preact';
import type { ComponentChildren, FunctionComponent } from 'preact';
import type { ModelTest, Phrase, PolicyEndpoint } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { lockedLabel, locks } from '../../ui/locks.ts';
import { TestButton, TestOutcome } from '../../ui/provider/connection-test.tsx';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { Setting } from './setting.tsx';
import { useTyped } from './unsaved.ts';
import './locked.css';

export function LockNote({ text = lockedLabel }: { text?: Phrase }): ComponentChildren {
  return (
    <p class="lock-note">
      <Lock />
      {t(text)}
    </p>
  );
}

const noAgentd: Phrase = { en: 'Your organisation has switched agentd off.', zh: '你所在的组织已停用 agentd。' };

/** A section that has nothing to offer without agentd. */
export function needingAgentd(Body: FunctionComponent): FunctionComponent {
  return () => (locks.value.noAgentd ? <LockNote text={noAgentd} /> : <Body />);
}

function Token(): ComponentChildren {
  const typed = useTyped(settings.value.managedKey ?? '');
  return (
    <Setting>
      {(save) => (
        <Field
          label={{ en: 'Access token', zh: '访问令牌' }}
          hint={{
            en: 'The token or API key, if your administrator gave you one.',
            zh: '如果管理员给了你令牌或 API 密钥，请填在这里。',
          }}
        >
          {(control) => (
            <input
              {...control}
              class="input"
              type="password"
              autocomplete="off"
              value={typed.text}
              onInput={typed.onInput}
              onChange={({ currentTarget: { value } }) => void typed.settle(save(() => ({ managedKey: value })))}
            />
          )}
        </Field>
      )}
    </Setting>
  );
}

export function ManagedProvider({ endpoint }: { endpoint: PolicyEndpoint }): ComponentChildren {
  const testing = useTask<ModelTest>();
  const { providers, model } = settings.value;
  return (
    <>
      <div class="setting">
        <h3 class="setting-name">{endpoint.baseUrl}</h3>
        <p class="hint">{endpoint.models.join(', ')}</p>
        <LockNote />
      </div>
      {!endpoint.apiKey && <Token />}
      {providers.map((provider) => (
        <div key={provider.id} class="setting">
          <TestButton testing={testing} endpoint={() => ({ provider, model: { name: model.name } })} />
          <TestOutcome testing={testing} />
        </div>
      ))}
    </>
  );
}

/** Everything that the policy and the build lock. */
export function LockList(): ComponentChildren {
  const { policy, problem, hosts, lacks, noAgentd } = locks.value;
  const { patterns = [], labels = [], enabled } = policy?.masking ?? {};
  const rows: Array<[Phrase, string | false | undefined]> = [
    [{ en: 'Endpoint', zh: '服务地址' }, policy?.endpoint?.baseUrl],
    [{ en: 'Embedding model', zh: '向量模型' }, policy?.endpoint?.embeddingModel],
    [{ en: 'Rerank model', zh: '重排模型' }, policy?.endpoint?.rerankModel],
    [{ en: 'Allowed sites', zh: '允许的网站' }, policy?.allowedSites?.join(', ')],
    [{ en: 'Blocked sites', zh: '禁止的网站' }, policy?.blockedSites?.join(', ')],
    [{ en: 'Mode', zh: '模式' }, policy?.readOnly && t({ en: 'Read only', zh: '只读' })],
    [{ en: 'Disabled tools', zh: '停用的工具' }, policy?.disabledTools?.join(', ')],
    [{ en: 'Masking', zh: '脱敏' }, enabled && t({ en: 'Always on', zh: '始终开启' })],
    [{ en: 'Also masked', zh: '额外脱敏' }, [...patterns.map(({ name }) => name), ...labels].join(', ')],
    [{ en: 'agentd', zh: 'agentd' }, noAgentd && t({ en: 'Off', zh: '已停用' })],
    [{ en: 'Sites of this build', zh: '此版本可用的网站' }, hosts?.join(', ')],
    [{ en: 'Permissions left out', zh: '未申请的权限' }, lacks?.join(', ')],
  ];
  if (problem) return <Alert problem={problem} />;
  return (
    <dl class="lock-list">
      {rows
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label.en}>
            <dt>{t(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
