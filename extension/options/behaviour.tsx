import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { defaultPrompt, type Preselect } from '../generated/wire.gen.ts';
import { type Choice, Choices, Field } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { intendedSettings, settings } from '../ui/settings.ts';
import { NumberSetting } from './parts/rows.tsx';
import { Setting } from './parts/setting.tsx';
import { useTyped } from './parts/unsaved.ts';

/** Only the English is ever sent. */
const usualPrompt = {
  en: defaultPrompt,
  zh: '你是 Outrigger，一个在用户自己的浏览器中工作的智能体。请按用户所用的语言，以 Markdown 格式回答。',
};

function SystemPrompt(): ComponentChildren {
  const usual = t(usualPrompt);
  const typed = useTyped(settings.value.systemPrompt || usual);
  const discarded = useSignal<string>();
  return (
    <Setting>
      {(save) => {
        // The default is stored as no prompt, so that it follows updates.
        const store = (text: string): Promise<void> =>
          typed.settle(save(() => ({ systemPrompt: ['', usual].includes(text.trim()) ? '' : text })));
        return (
          <>
            <Field
              label={{ en: 'System prompt', zh: '系统提示词' }}
              hint={{
                en: 'Sent with every request. Outrigger adds its own rules for tools and safety.',
                zh: '随每次请求发送。Outrigger 会另行附上工具和安全规则。默认提示词以英文发送；修改后按你写的原文发送。',
              }}
            >
              {(control) => (
                <textarea
                  {...control}
                  class="input"
                  value={typed.text}
                  onInput={typed.onInput}
                  onChange={({ currentTarget }) => store(currentTarget.value)}
                />
              )}
            </Field>
            {typed.text !== usual && (
              <button
                type="button"
                class="button small"
                onClick={() => {
                  discarded.value = typed.text;
                  void store('');
                }}
              >
                {t({ en: 'Reset to default', zh: '恢复默认' })}
              </button>
            )}
            {typed.text === usual && discarded.value && (
              <button type="button" class="button small" onClick={() => store(discarded.value ?? '')}>
                {t({ en: 'Undo the reset', zh: '撤销恢复默认' })}
              </button>
            )}
          </>
        );
      }}
    </Setting>
  );
}

const preselection = { en: 'Tool preselection', zh: '工具预选' };
const ways: Choice<Preselect>[] = [
  {
    value: 'local',
    label: { en: 'In the browser', zh: '在浏览器内' },
    hint: { en: 'Matches tools to your words. Instant and free.', zh: '根据你的措辞匹配工具，即时且免费。' },
  },
  {
    value: 'model',
    label: { en: 'By a model', zh: '由模型挑选' },
    hint: {
      en: 'One more request a message: the helper picks tools, or answers a simple question outright.',
      zh: '每条消息多一次请求：辅助模型挑选工具，或直接回答简单的问题。',
    },
  },
];

export function Behaviour(): ComponentChildren {
  const { preselect } = intendedSettings.value;
  return (
    <>
      <SystemPrompt />
      <NumberSetting
        label={{ en: 'History to send', zh: '发送的历史' }}
        hint={{
          en: 'Earlier turns of the chat. Empty sends all that fit.',
          zh: '对话中之前的轮数。留空则尽量全部发送。',
        }}
        unit={{ en: 'turns', zh: '轮' }}
        zero={{ en: 'All', zh: '全部' }}
        value={settings.value.historyTurns}
        change={(historyTurns) => ({ historyTurns })}
      />
      <Setting>
        {(save) => (
          <>
            <h3 class="setting-name">{t(preselection)}</h3>
            <Choices
              look="rows"
              label={preselection}
              choices={ways}
              value={preselect}
              onChange={(chosen) => save(() => ({ preselect: chosen }))}
            />
          </>
        )}
      </Setting>
    </>
  );
}
