import type { ComponentChildren } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { ModelSelect } from '../ui/model-select.tsx';
import { intendedSettings } from '../ui/settings.ts';
import { Temperature } from '../ui/temperature.tsx';
import { ThinkingEffort } from '../ui/thinking-effort.tsx';
import { Setting } from './parts/setting.tsx';

interface Role {
  name: 'model' | 'helperModel' | 'visionModel';
  label: Phrase;
  hint: Phrase;
  unsetLabel?: Phrase;
}

const roles: Role[] = [
  {
    name: 'model',
    label: { en: 'Default model', zh: '默认模型' },
    hint: { en: 'Does the work. It must be able to call tools.', zh: '负责执行任务，必须支持工具调用。' },
  },
  {
    name: 'helperModel',
    label: { en: 'Helper model', zh: '辅助模型' },
    hint: {
      en: 'Picks tools, summarises and reflects. A small, cheap one will do.',
      zh: '负责挑选工具、总结和反思，便宜的小模型即可。',
    },
    unsetLabel: { en: 'Same as the chat', zh: '与对话相同' },
  },
  {
    name: 'visionModel',
    label: { en: 'Vision model', zh: '视觉模型' },
    hint: { en: 'Describes images to a model that cannot see them.', zh: '为不支持图片的模型描述图片内容。' },
    unsetLabel: { en: 'None', zh: '无' },
  },
];

export function Models(): ComponentChildren {
  const intended = intendedSettings.value;
  return (
    <>
      {roles.map(({ name, ...wording }) => (
        <Setting key={name}>
          {(save) => (
            <ModelSelect {...wording} value={intended[name]} onChange={(ref) => save(() => ({ [name]: ref }))} />
          )}
        </Setting>
      ))}
      <Setting>
        {(save) => (
          <ThinkingEffort
            value={intended.effort}
            unsetLabel={{ en: 'Left to the provider', zh: '由服务商决定' }}
            hint={{
              en: 'More is slower and costs more. A model that lacks a level gets the nearest that it has.',
              zh: '强度越高越慢，费用也越高。模型不支持所选强度时，使用最接近的一档。',
            }}
            onChange={(effort) => save(() => ({ effort }))}
          />
        )}
      </Setting>
      <Setting>
        {(save) => (
          <Temperature value={intended.temperature} onChange={(temperature) => save(() => ({ temperature }))} />
        )}
      </Setting>
    </>
  );
}
