import type { ComponentChildren } from 'preact';
import { Logo } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { ProviderForm } from '../ui/provider/form.tsx';
import { showWorkflows, withoutModel } from './workflows/screen.ts';

export function Setup(): ComponentChildren {
  return (
    <main class="setup">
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
      <ProviderForm />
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
    </main>
  );
}
