import { Plug, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Phrase, type Provider, presets } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { locks } from '../../ui/locks.ts';
import { presetById } from '../../ui/provider/entries.ts';
import { saveSettings, settings } from '../../ui/settings.ts';
import { ManagedProvider } from '../parts/locked.tsx';
import { SavedList } from '../parts/saved-list.tsx';
import { withoutProvider } from './changes.ts';
import { Dependents } from './dependents.tsx';
import { ProviderEditor } from './provider-editor.tsx';

function blank(): Provider {
  const { id: preset, api, baseUrl } = presetById(presets[0]?.id);
  return { id: crypto.randomUUID(), name: '', preset, api, baseUrl, apiKey: '' };
}

function consequence({ models = [] }: Provider): Phrase {
  const names = models.map(({ name }) => name).join(', ');
  return {
    en: `Its key and its models (${names}) will be forgotten. A chat that picked one stops until you pick another.`,
    zh: `其密钥和模型（${names}）将被删除。选用了这些模型的对话需另选模型才能继续。`,
  };
}

export function Providers(): ComponentChildren {
  const { providers } = settings.value;
  const fixed = locks.value.policy?.endpoint;
  if (fixed) return <ManagedProvider endpoint={fixed} />;
  return (
    <SavedList
      items={providers}
      begun={providers.length === 0 ? [blank()] : []}
      Editor={ProviderEditor}
      summary={({ models = [] }) => ({ icon: <Plug />, detail: models.map(({ name }) => name).join(', ') })}
      consequence={consequence}
      affected={({ id }) => <Dependents next={withoutProvider(settings.value, id)} />}
      remove={({ id }) => saveSettings((current) => withoutProvider(current, id))}
    >
      {(begin) => (
        <button type="button" class="button small" onClick={() => begin(blank())}>
          <Plus />
          {t({ en: 'Add a provider', zh: '添加服务商' })}
        </button>
      )}
    </SavedList>
  );
}
