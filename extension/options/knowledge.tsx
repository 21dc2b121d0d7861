import type { ComponentChildren } from 'preact';
import type { Phrase, Settings } from '../generated/wire.gen.ts';
import { t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { ModelSelect } from '../ui/model-select.tsx';
import { intendedSettings } from '../ui/settings.ts';
import { LockNote } from './parts/locked.tsx';
import { SwitchSetting } from './parts/rows.tsx';
import { Setting } from './parts/setting.tsx';

const roles: Array<{ name: 'embeddingModel' | 'rerankModel'; label: Phrase; hint: Phrase }> = [
  {
    name: 'embeddingModel',
    label: { en: 'Embedding model', zh: '向量模型' },
    hint: {
      en: 'Also finds passages by their meaning. Add it under AI providers first. Every document is sent to it, and again when you change it.',
      zh: '可按语义查找段落。请先在“AI 服务”中添加。所有文档都会发送给它，更换模型后会重新发送。',
    },
  },
  {
    name: 'rerankModel',
    label: { en: 'Rerank model', zh: '重排模型' },
    hint: {
      en: 'Cuts the best 10 passages to 3. Its server must have a /rerank endpoint.',
      zh: '从最相关的 10 个段落中选出 3 个。其服务器须提供 /rerank 接口。',
    },
  },
];

function changed({ knowledge }: Settings, change: Partial<Settings['knowledge']>): Partial<Settings> {
  return { knowledge: { ...knowledge, ...change } };
}

export function KnowledgeSettings(): ComponentChildren {
  const { knowledge } = intendedSettings.value;
  const fixed = locks.value.policy?.endpoint;
  return (
    <>
      {fixed &&
        roles.map(({ name, label }) => (
          <div key={name} class="setting">
            <h3 class="setting-name">{t(label)}</h3>
            <p class="hint">{knowledge[name].name || t({ en: 'None', zh: '无' })}</p>
            <LockNote />
          </div>
        ))}
      {!fixed &&
        roles.map(({ name, ...wording }) => (
          <Setting key={name}>
            {(save) => (
              <ModelSelect
                {...wording}
                unsetLabel={{ en: 'None', zh: '无' }}
                value={knowledge[name]}
                onChange={(ref) => save((current) => changed(current, { [name]: ref }))}
              />
            )}
          </Setting>
        ))}
      <SwitchSetting
        label={{ en: 'Let the helper choose passages', zh: '由辅助模型筛选段落' }}
        hint={{
          en: 'Used when there is no rerank model. It costs one small request for each search.',
          zh: '在没有重排模型时使用。每次检索多一次小请求。',
        }}
        checked={knowledge.helperReranks}
        change={(helperReranks, current) => changed(current, { helperReranks })}
      />
    </>
  );
}
