import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Assistant, assistantTemplates, type ChatOptions, type Phrase } from '../../generated/wire.gen.ts';
import { Field } from '../../ui/controls.tsx';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { isAgent, ModelSelect } from '../../ui/model-select.tsx';
import { Popover } from '../../ui/popover.tsx';
import { settings } from '../../ui/settings.ts';
import { Temperature } from '../../ui/temperature.tsx';
import { effortNames, ThinkingEffort } from '../../ui/thinking-effort.tsx';
import { ToolPicker } from '../../ui/tool-picker.tsx';
import { connectedAgents } from '../state/agents.ts';
import type { Chat } from '../state/chat.ts';

const isolatedLabel: Phrase = { en: 'Isolated', zh: '隔离模式' };

const agentHint: Phrase = {
  en: 'Your messages go to this agent. The assistant’s prompt, the thinking effort, the temperature and isolation do not apply to it.',
  zh: '你的消息将发给此智能体。助手的提示词、思考强度、温度和隔离模式对它不起作用。',
};

function templates(): Assistant[] {
  return assistantTemplates.map(({ label, assistant }) => ({ ...assistant, name: t(label) }));
}

function assistantOf({ assistant }: ChatOptions): Assistant | undefined {
  return [...settings.value.assistants, ...templates()].find(({ id }) => id === assistant);
}

/** The model that a chat uses unless it picks its own. */
function inheritedModel(options: ChatOptions): string {
  return assistantOf(options)?.model.name || settings.value.model.name;
}

/** Names the effort that a chat has unless it picks its own. */
function inheritedEffort(options: ChatOptions): Phrase {
  const effort = assistantOf(options)?.effort ?? settings.value.effort;
  if (!effort) return { en: 'Default', zh: '默认' };
  return { en: `Default (${effortNames[effort].en})`, zh: `默认（${effortNames[effort].zh}）` };
}

function AssistantGroup({ label, assistants }: { label: Phrase; assistants: Assistant[] }): ComponentChildren {
  if (assistants.length === 0) return null;
  return (
    <optgroup label={t(label)}>
      {assistants.map(({ id, icon, name }) => (
        <option key={id} value={id}>
          {icon} {name}
        </option>
      ))}
    </optgroup>
  );
}

function OptionsForm({ chat }: { chat: Chat }): ComponentChildren {
  const options = chat.options.intended.value;
  const change = (changed: Partial<ChatOptions>): void => void chat.request.run(() => chat.options.change(changed));
  const [assistant, inherited] = [assistantOf(options), inheritedModel(options)];
  const off = options.toolsOff ?? [];
  const tools = off.length > 0 ? { en: 'Tools (some off)', zh: '工具（部分已关闭）' } : { en: 'Tools', zh: '工具' };
  return (
    <div class="chat-options">
      <Field label={{ en: 'Assistant', zh: '助手' }}>
        {(control) => (
          <select
            {...control}
            class="input"
            value={assistant?.id ?? ''}
            onChange={({ currentTarget }) => change({ assistant: currentTarget.value })}
          >
            <option value="">{t({ en: 'None', zh: '不使用' })}</option>
            <AssistantGroup label={{ en: 'Yours', zh: '我的助手' }} assistants={settings.value.assistants} />
            <AssistantGroup label={{ en: 'Templates', zh: '模板' }} assistants={templates()} />
          </select>
        )}
      </Field>
      <ModelSelect
        label={{ en: 'Model', zh: '模型' }}
        unsetLabel={inherited ? { en: `Default (${inherited})`, zh: `默认（${inherited}）` } : undefined}
        agents={connectedAgents.value}
        hint={isAgent(options.model) ? agentHint : undefined}
        value={options.model}
        onChange={(model) => change({ model })}
      />
      <ThinkingEffort
        value={options.effort}
        unsetLabel={inheritedEffort(options)}
        onChange={(effort) => change({ effort })}
      />
      <Temperature
        value={options.temperature}
        unsetHint={{ en: 'As in the assistant or the settings.', zh: '沿用助手或设置中的值。' }}
        onChange={(temperature) => change({ temperature })}
      />
      <Field
        inline
        label={isolatedLabel}
        hint={{ en: 'The model sees no earlier turns.', zh: '模型看不到之前的对话。' }}
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            role="switch"
            class="switch"
            checked={options.isolated ?? false}
            aria-checked={options.isolated ?? false}
            onChange={({ currentTarget }) => change({ isolated: currentTarget.checked })}
          />
        )}
      </Field>
      <Fold summary={t(tools)}>
        {assistant?.toolsOff?.length ? (
          <p class="hint">
            {t({ en: 'What the assistant switches off stays off too.', zh: '助手已关闭的工具仍保持关闭。' })}
          </p>
        ) : null}
        <ToolPicker off={off} onChange={(toolsOff) => change({ toolsOff })} />
      </Fold>
    </div>
  );
}

/** Names the assistant and the model in use, and opens this chat's options. */
export function OptionsMenu({ chat }: { chat: Chat }): ComponentChildren {
  const options = chat.options.intended.value;
  const assistant = assistantOf(options);
  const inUse = [
    assistant && `${assistant.icon} ${assistant.name}`,
    options.model.name || inheritedModel(options) || t({ en: 'No model', zh: '未设置模型' }),
    options.isolated && t(isolatedLabel),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Popover
      place="below end"
      trigger={(opens) => (
        <button
          {...opens}
          type="button"
          class="button quiet in-use"
          aria-label={`${t({ en: 'Chat options', zh: '对话选项' })}: ${inUse}`}
          title={inUse}
        >
          <span class="truncate">{inUse}</span>
          <ChevronDown />
        </button>
      )}
    >
      {() => <OptionsForm chat={chat} />}
    </Popover>
  );
}
