import { useSignal } from '@preact/signals';
import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { API, Preset, Provider } from '../../generated/wire.gen.ts';
import { Field, TextField } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { ConnectionFields } from '../../ui/provider/connection-fields.tsx';
import { type Connection, defaultName, presetById, presetConnection, toProvider } from '../../ui/provider/entries.ts';
import { saveSettings, settings } from '../../ui/settings.ts';
import { EditorForm } from '../parts/editor-form.tsx';
import type { EditorProps } from '../parts/saved-list.tsx';
import { withProvider } from './changes.ts';
import { Dependents } from './dependents.tsx';
import { ModelEditor } from './model-editor.tsx';
import { enteredModels, type ModelEntries, modelEntries } from './model-entries.ts';

interface Draft {
  name: string;
  connection: Connection & { api: API };
  models: ModelEntries[];
}

const protocols: Record<API, string> = {
  chat: 'Chat Completions',
  responses: 'OpenAI Responses',
  anthropic: 'Anthropic Messages',
};

function draftOf({ name, preset: presetId, api, baseUrl, apiKey, models }: Provider): Draft {
  const preset = presetById(presetId);
  const connection = { preset, api, baseUrl, apiKey };
  return {
    // A name that the user never chose goes on following the preset.
    name: name === defaultName(connection) ? '' : name,
    connection,
    models: models?.map((model) => ({ ...modelEntries(model), savedAs: model.name })) ?? [
      modelEntries({ name: preset.model }),
    ],
  };
}

export function ProviderEditor({ item, onClose }: EditorProps<Provider>): ComponentChildren {
  const opened = useMemo(() => draftOf(item), [item]);
  const draft = useSignal(opened);
  const { name, connection, models } = draft.value;
  const edit = (change: Partial<Draft>): void => {
    draft.value = { ...draft.value, ...change };
  };

  function connect(change: Partial<Draft['connection']>): void {
    const { preset, api } = connection;
    const protocolChosen = api !== preset.api;
    edit({ connection: { ...connection, api: protocolChosen ? api : (change.preset ?? preset).api, ...change } });
  }

  function choose(preset: Preset): void {
    const suggested = (model: ModelEntries): boolean =>
      models.length === 1 && !model.savedAs && model.name === connection.preset.model;
    edit({
      connection:
        preset === opened.connection.preset ? opened.connection : { ...presetConnection(preset), api: preset.api },
      models: models.map((model) => (suggested(model) ? { ...model, name: preset.model } : model)),
    });
  }

  function provider(): Provider {
    return {
      ...toProvider(connection),
      id: item.id,
      name: name.trim() || defaultName(connection),
      api: connection.api,
    };
  }

  const names = models.map((model) => model.name.trim());
  const fates = new Map(
    item.models?.map(({ name: old }) => [
      old,
      names.includes(old) ? old : names[models.findIndex(({ savedAs }) => savedAs === old)],
    ]),
  );
  // What is typed may not be fit to save yet.
  const sketch = { ...item, baseUrl: connection.baseUrl, models: names.map((each) => ({ name: each })) };

  function save(): Promise<unknown> {
    const edited = { ...provider(), models: enteredModels(models) };
    return saveSettings((current) => withProvider(current, edited, fates));
  }

  return (
    <EditorForm
      label={{ en: 'AI provider', zh: 'AI 服务' }}
      changed={draft.value !== opened}
      save={save}
      onClose={onClose}
    >
      <ConnectionFields value={connection} onChange={connect} onPreset={choose} />
      <div class="field-row">
        <TextField
          label={{ en: 'Name', zh: '名称' }}
          placeholder={defaultName(connection)}
          value={name}
          onChange={(typed) => edit({ name: typed })}
        />
        <Field label={{ en: 'Protocol', zh: '协议' }}>
          {(control) => (
            <select
              {...control}
              class="input"
              value={connection.api}
              onChange={({ currentTarget }) => connect({ api: currentTarget.value as API })}
            >
              {Object.entries(protocols).map(([api, label]) => (
                <option key={api} value={api}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
      </div>
      {models.map((model, place) => (
        <ModelEditor
          key={model.key}
          value={model}
          connection={connection}
          provider={provider}
          onChange={(change) => edit({ models: models.with(place, { ...model, ...change }) })}
          onRemove={models.length > 1 ? () => edit({ models: models.toSpliced(place, 1) }) : undefined}
        />
      ))}
      <div>
        <button
          type="button"
          class="button small"
          onClick={() => edit({ models: [...models, modelEntries({ name: '' })] })}
        >
          <Plus />
          {t({ en: 'Add a model', zh: '添加模型' })}
        </button>
      </div>
      <Dependents next={withProvider(settings.value, sketch, fates)} />
    </EditorForm>
  );
}
