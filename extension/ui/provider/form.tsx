import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { type Endpoint, type ModelNames, type ModelTest, presets } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { call } from '../core.ts';
import { Fold } from '../fold.tsx';
import { t } from '../i18n.ts';
import { saveSettings } from '../settings.ts';
import { useTask } from '../task.ts';
import { ConnectionFields } from './connection-fields.tsx';
import { TestButton, TestOutcome } from './connection-test.tsx';
import { ContextWindowField } from './context-window.tsx';
import { presetEntries, type SetupEntries, toModel, toProvider } from './entries.ts';
import { LocalServers } from './local-servers.tsx';
import { ModelField } from './model-field.tsx';
import { removeSetupDraft, watchSetupDraft } from './setup-draft.ts';
import './form.css';

/** Sets up the first provider. Beyond this computer, it contacts a server only when a button is pressed. */
export function ProviderForm(): ComponentChildren {
  const entries = useSignal(presetEntries(presets[0]));
  const [listing, testing, saving] = [useTask<ModelNames>(), useTask<ModelTest>(), useTask()];
  const { model, contextWindow } = entries.value;

  // In a docked panel an outcome pushes itself and the buttons below the fold.
  const actions = useRef<HTMLDivElement>(null);
  const outcome = saving.problem.value ?? testing.problem.value ?? testing.result.value;
  useLayoutEffect(() => {
    if (outcome) actions.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);

  function edit(change: Partial<SetupEntries>): void {
    entries.value = { ...entries.value, ...change };
    testing.reset();
    saving.reset();
    if ('baseUrl' in change || 'apiKey' in change) listing.reset();
  }

  function endpoint(): Endpoint {
    return { provider: toProvider(entries.value), model: toModel(entries.value.model, entries.value.contextWindow) };
  }

  function save(event: Event): void {
    event.preventDefault();
    if (saving.busy.value) return;
    testing.reset();
    void saving.run(async () => {
      const { provider, model } = endpoint();
      await saveSettings(({ providers }) => ({
        providers: [...providers, { ...provider, models: [model] }],
        model: { provider: provider.id, name: model.name },
      }));
      await removeSetupDraft();
    });
  }

  useEffect(
    () =>
      watchSetupDraft((draft) => {
        entries.value = draft;
      }),
    [entries],
  );

  return (
    <form class="provider-form" autocomplete="off" onSubmit={save}>
      <LocalServers
        entries={entries.value}
        onPick={(preset, name) => edit({ ...presetEntries(preset), model: name })}
      />
      <ConnectionFields value={entries.value} onChange={edit} onPreset={(preset) => edit(presetEntries(preset))} />
      <ModelField
        value={model}
        onChange={(name) => edit({ model: name })}
        listing={listing}
        onBrowse={() => listing.run(() => call('listModels', toProvider(entries.value)))}
      />
      <Fold summary={t({ en: 'Advanced', zh: '高级' })}>
        <ContextWindowField value={contextWindow} onChange={(typed) => edit({ contextWindow: typed })} />
      </Fold>
      <Alert problem={saving.problem.value} />
      <TestOutcome testing={testing} />
      <div ref={actions} class="provider-actions">
        <TestButton
          testing={testing}
          endpoint={() => {
            saving.reset();
            return endpoint();
          }}
        />
        <button type="submit" class="button primary">
          {t({ en: 'Save', zh: '保存' })}
        </button>
      </div>
    </form>
  );
}
