import { useSignal } from '@preact/signals';
import { Check, Eye, EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { type ModelNames, type Phrase, type Provider, presets } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { Choices, Field, IconButton, Spinner } from '../controls.tsx';
import { call } from '../core.ts';
import { Fold } from '../fold.tsx';
import { formatDuration, formatNumber } from '../format.ts';
import { t } from '../i18n.ts';
import { saveSettings, settings } from '../settings.ts';
import { useTask } from '../task.ts';
import {
  adopt,
  type Entries,
  presetAt,
  presetById,
  presetEntries,
  providerInUse,
  savedEntries,
  toEndpoint,
  toProvider,
} from './entries.ts';
import { ModelField } from './model-field.tsx';
import { removeSetupDraft, watchSetupDraft } from './setup-draft.ts';
import './form.css';

const presetChoices = presets.map(({ id, name, baseUrl }) => ({
  value: id,
  label: { en: name, zh: baseUrl ? name : '自定义' },
}));

const saved = (): Provider | undefined => providerInUse(settings.value);

/** Edits the provider in use. It contacts a server only when a button is pressed. */
export function ProviderForm(): ComponentChildren {
  const entries = useSignal(savedEntries(settings.value));
  const keyShown = useSignal(false);
  const listing = useTask<ModelNames>();
  const [testing, saving] = [useTask<Phrase>(), useTask<Phrase>()];
  const { preset } = entries.value;
  const success = testing.result.value ?? saving.result.value;

  function edit(change: Partial<Entries>): void {
    const next = { ...entries.value, ...change };
    entries.value = change.baseUrl ? { ...next, preset: presetAt(next.baseUrl, next.preset) } : next;
    testing.reset();
    saving.reset();
    if ('baseUrl' in change || 'apiKey' in change) listing.reset();
  }

  // A key is for one provider, so it never follows the user to another preset.
  function choose(id: string): void {
    edit(id === saved()?.preset ? savedEntries(settings.value) : presetEntries(presetById(id)));
  }

  function test(): void {
    saving.reset();
    void testing.run(async () => {
      const { millis, contextWindow } = await call('testModel', toEndpoint(entries.value, saved()));
      const [time, tokens] = [formatDuration(millis), formatNumber(contextWindow)];
      return {
        en: `Connected in ${time}. Context window: ${tokens} tokens.`,
        zh: `连接成功，用时 ${time}。上下文窗口：${tokens} token。`,
      };
    });
  }

  function save(event: Event): void {
    event.preventDefault();
    testing.reset();
    void saving.run(async () => {
      const endpoint = toEndpoint(entries.value, saved());
      await saveSettings((current) => adopt(endpoint, current));
      await removeSetupDraft();
      return { en: 'Saved.', zh: '已保存。' };
    });
  }

  useEffect(
    () =>
      watchSetupDraft((draft) => {
        entries.value = draft;
      }),
    [entries],
  );

  const input = (name: 'baseUrl' | 'apiKey' | 'contextWindow') => ({
    class: 'input',
    value: entries.value[name],
    spellcheck: false,
    onInput: (event: { currentTarget: HTMLInputElement }) => edit({ [name]: event.currentTarget.value }),
  });

  return (
    <form class="provider-form" autocomplete="off" onSubmit={save}>
      <Choices
        look="tiles"
        label={{ en: 'Provider', zh: '服务商' }}
        choices={presetChoices}
        value={preset.id}
        onChange={choose}
      />
      <Field label={{ en: 'API base URL', zh: 'API 基础地址' }}>
        {(control) => <input {...control} {...input('baseUrl')} placeholder="https://example.com/v1" />}
      </Field>
      <Field
        label={{ en: 'API key', zh: 'API 密钥' }}
        hint={
          preset.needsKey
            ? {
                en: 'Kept in this browser, sent only to that server.',
                zh: '仅保存在本浏览器，只发往上方地址。',
              }
            : { en: 'Optional. A local server usually needs none.', zh: '选填。本地服务通常不需要密钥。' }
        }
      >
        {(control) => (
          <>
            <input {...control} {...input('apiKey')} {...(keyShown.value ? { type: 'text' } : { type: 'password' })} />
            <IconButton
              class="inset"
              icon={keyShown.value ? EyeOff : Eye}
              label={keyShown.value ? { en: 'Hide key', zh: '隐藏密钥' } : { en: 'Show key', zh: '显示密钥' }}
              onClick={() => {
                keyShown.value = !keyShown.value;
              }}
            />
          </>
        )}
      </Field>
      <ModelField
        value={entries.value.model}
        onChange={(model) => edit({ model })}
        listing={listing}
        onBrowse={() => listing.run(() => call('listModels', toProvider(entries.value, saved())))}
      />
      <Fold summary={t({ en: 'Advanced', zh: '高级' })}>
        <Field
          label={{ en: 'Context window', zh: '上下文窗口' }}
          hint={{
            en: 'In tokens. Leave it empty to go by the model’s name.',
            zh: '以 token 计。留空则根据模型名称判断。',
          }}
        >
          {(control) => <input {...control} {...input('contextWindow')} inputMode="numeric" />}
        </Field>
      </Fold>
      <Alert problem={testing.problem.value ?? saving.problem.value} />
      <p class="success" role="status">
        {success && <Check />}
        {success && t(success)}
      </p>
      <div class="provider-actions">
        <button type="button" class="button" onClick={test}>
          {testing.busy.value && <Spinner />}
          {t({ en: 'Test connection', zh: '测试连接' })}
        </button>
        <button type="submit" class="button primary">
          {t({ en: 'Save', zh: '保存' })}
        </button>
      </div>
    </form>
  );
}
