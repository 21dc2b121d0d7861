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
import { ProviderEditor } from './provider-editor.tsx';

function blank(): Provider {
  const { id: preset, api, baseUrl } = presetById(presets[0]?.id);
  return { id: crypto.randomUUID(), name: '', preset, api, baseUrl, apiKey: '' };
}

function consequence({ id }: Provider): Phrase {
  const lost = { en: 'Its key and its models will be forgotten.', zh: '其密钥和模型将被删除。' };
  const { model, providers } = withoutProvider(settings.value, id);
  const heir = providers.find((provider) => provider.id === model.provider);
  if (settings.value.model.provider !== id || !heir) return lost;
  return {
    en: `${lost.en} Chats will go to ${model.name} at ${heir.name}.`,
    zh: `${lost.zh}对话将改用 ${heir.name} 的 ${model.name}。`,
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
