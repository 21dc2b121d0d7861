import { Bot } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Logo } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { ModelSelect } from '../ui/model-select.tsx';
import { ProviderForm } from '../ui/provider/form.tsx';
import { openRestore } from '../ui/restoring.ts';
import { openSettings, saveSettings, settings } from '../ui/settings.ts';
import { InboxButton } from './inbox/button.tsx';
import { connectedAgents } from './state/agents.ts';
import type { Chat } from './state/chat.ts';
import { showWorkflows, withoutModel } from './state/workflow-screen.ts';

function AgentChoice({ chat }: { chat: Chat }): ComponentChildren {
  if (connectedAgents.value.length === 0) return null;
  return (
    <div class="agent-choice">
      {connectedAgents.value.map((model) => (
        <button
          key={model.provider}
          type="button"
          class="button"
          onClick={() => void chat.request.run(() => chat.options.change({ model }))}
        >
          <Bot />
          <span class="truncate">{t({ en: `Chat with ${model.name}`, zh: `与 ${model.name} 对话` })}</span>
        </button>
      ))}
      <p class="hint">
        {t({ en: 'A connected outside agent needs no model.', zh: '已连接的外部智能体无需设置模型。' })}
      </p>
    </div>
  );
}

/** The default model's provider was removed, and others are left. */
function SavedChoice({ chat }: { chat: Chat }): ComponentChildren {
  const { providers, model } = settings.value;
  if (providers.length === 0) return null;
  return (
    <ModelSelect
      label={{ en: 'Use one that you have saved', zh: '使用已保存的模型' }}
      value={model}
      onChange={(chosen) => chat.request.run(() => saveSettings(() => ({ model: chosen })))}
    />
  );
}

export function Setup({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <main class="setup">
      <InboxButton />
      <div class="intro">
        <Logo size={48} />
        <h1>{t({ en: 'Welcome to Outrigger', zh: '欢迎使用 Outrigger' })}</h1>
        <p>
          {t({
            en: 'Connect an AI provider, or a server on this computer, to get started.',
            zh: '连接一个 AI 服务商或本机上的服务，即可开始。',
          })}
        </p>
      </div>
      <SavedChoice chat={chat} />
      <AgentChoice chat={chat} />
      <ProviderForm />
      <div class="setup-links">
        <button
          type="button"
          class="button quiet"
          onClick={() => {
            withoutModel.value = true;
            showWorkflows();
          }}
        >
          {t({ en: 'Use workflows without a model', zh: '不设置模型，直接使用工作流' })}
        </button>
        <button type="button" class="button quiet" onClick={openRestore}>
          {t({ en: 'Restore a backup', zh: '从备份恢复' })}
        </button>
        <button type="button" class="button quiet" onClick={openSettings}>
          {t({ en: 'Settings', zh: '设置' })}
        </button>
      </div>
    </main>
  );
}
