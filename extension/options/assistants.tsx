import { useSignal } from '@preact/signals';
import { Bot, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Assistant, assistantTemplates, type Template } from '../generated/wire.gen.ts';
import { Field, TextField } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { ModelSelect, noModel } from '../ui/model-select.tsx';
import { badInput } from '../ui/problem.ts';
import { saveSettings, settings } from '../ui/settings.ts';
import { Temperature } from '../ui/temperature.tsx';
import { ThinkingEffort } from '../ui/thinking-effort.tsx';
import { ToolPicker } from '../ui/tool-picker.tsx';
import { EditorForm } from './parts/editor-form.tsx';
import { type EditorProps, SavedList, withItem } from './parts/saved-list.tsx';

const asTheChat = { en: 'Same as the chat', zh: '与对话相同' };

function blank(): Assistant {
  return { id: crypto.randomUUID(), name: '', icon: '✨', prompt: '', model: noModel };
}

function copyOf({ label, assistant }: Template): Assistant {
  const name = t({ en: `${label.en} (copy)`, zh: `${label.zh}（副本）` });
  return { ...assistant, id: crypto.randomUUID(), name };
}

function save(draft: Assistant): Promise<unknown> {
  const name = draft.name.trim();
  // Tasks are handed to an assistant by its name.
  if (
    settings.value.assistants.some((other) => other.id !== draft.id && other.name.toLowerCase() === name.toLowerCase())
  ) {
    throw badInput({
      en: `Another assistant is called ${name}. Choose a different name.`,
      zh: `已有名为 ${name} 的助手，请换一个名称。`,
    });
  }
  return saveSettings(({ assistants }) => ({
    assistants: withItem(assistants, { ...draft, name, icon: draft.icon.trim() }),
  }));
}

function AssistantEditor({ item, onClose }: EditorProps<Assistant>): ComponentChildren {
  const draft = useSignal(item);
  const { name, icon, prompt, model, effort, temperature, toolsOff = [] } = draft.value;
  const edit = (change: Partial<Assistant>): void => {
    draft.value = { ...draft.value, ...change };
  };
  return (
    <EditorForm
      label={{ en: 'Assistant', zh: '助手' }}
      changed={draft.value !== item}
      save={() => save(draft.value)}
      onClose={onClose}
    >
      <div class="field-row identity">
        <TextField label={{ en: 'Name', zh: '名称' }} value={name} onChange={(typed) => edit({ name: typed })} />
        <TextField label={{ en: 'Icon', zh: '图标' }} value={icon} onChange={(typed) => edit({ icon: typed })} />
      </div>
      <Field
        label={{ en: 'Prompt', zh: '提示词' }}
        hint={{ en: 'Added to the system prompt.', zh: '附加在系统提示词之后。' }}
      >
        {(control) => (
          <textarea
            {...control}
            class="input"
            value={prompt}
            onInput={({ currentTarget }) => edit({ prompt: currentTarget.value })}
          />
        )}
      </Field>
      <ModelSelect
        label={{ en: 'Model', zh: '模型' }}
        unsetLabel={asTheChat}
        value={model}
        onChange={(chosen) => edit({ model: chosen })}
      />
      <ThinkingEffort value={effort} unsetLabel={asTheChat} onChange={(chosen) => edit({ effort: chosen })} />
      <Temperature value={temperature} unsetHint={asTheChat} onChange={(chosen) => edit({ temperature: chosen })} />
      <fieldset>
        <legend>{t({ en: 'Tools', zh: '工具' })}</legend>
        <ToolPicker off={toolsOff} onChange={(off) => edit({ toolsOff: off })} />
      </fieldset>
    </EditorForm>
  );
}

export function Assistants(): ComponentChildren {
  return (
    <SavedList
      items={settings.value.assistants}
      Editor={AssistantEditor}
      summary={({ icon, prompt }) => ({ icon: icon || <Bot />, detail: prompt.slice(0, 200) })}
      consequence={() => ({
        en: 'Its prompt and choices will be lost. Chats that use it go on with their own model or the default one, and with the tools that it had switched off.',
        zh: '其提示词和各项设置将被删除。使用它的对话将改用自己的模型或默认模型，被它关闭的工具也会重新可用。',
      })}
      remove={({ id }) =>
        saveSettings(({ assistants }) => ({ assistants: assistants.filter((other) => other.id !== id) }))
      }
    >
      {(begin) => (
        <div class="button-row">
          <button type="button" class="button small" onClick={() => begin(blank())}>
            <Plus />
            {t({ en: 'New assistant', zh: '新建助手' })}
          </button>
          <p class="hint">{t({ en: 'Or start from a template:', zh: '或从模板开始：' })}</p>
          {assistantTemplates.map((template) => (
            <button
              key={template.assistant.id}
              type="button"
              class="button small"
              onClick={() => begin(copyOf(template))}
            >
              <span aria-hidden="true">{template.assistant.icon}</span>
              {t(template.label)}
            </button>
          ))}
        </div>
      )}
    </SavedList>
  );
}
