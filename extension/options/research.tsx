import type { ComponentChildren } from 'preact';
import {
  type Phrase,
  type ResearchOptions,
  type SearchEngine,
  type Settings,
  searchPresets,
} from '../generated/wire.gen.ts';
import { Field } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { intendedSettings, settings } from '../ui/settings.ts';
import { type NumberRow, NumberSetting, SwitchSetting } from './parts/rows.tsx';
import { Setting } from './parts/setting.tsx';
import { useTyped } from './parts/unsaved.ts';

const changeOf =
  (name: keyof ResearchOptions) =>
  (value: string | number | boolean, { research }: Settings): Partial<Settings> => ({
    research: { ...research, [name]: value },
  });

const engines: Array<[SearchEngine, Phrase]> = [
  ...searchPresets.map(({ engine, name }): [SearchEngine, Phrase] => [engine, name]),
  ['custom', { en: 'Another results page', zh: '其他结果页' }],
  ['searxng', { en: 'SearXNG', zh: 'SearXNG' }],
  ['none', { en: 'None: only my own sources', zh: '不搜索：只用我的资料' }],
];

const resultsPageHint = {
  en: 'Its results page is read in a background tab. No key is needed.',
  zh: '在后台标签页中读取结果页，无需密钥。',
};
const engineHints: Partial<Record<SearchEngine, Phrase>> = {
  searxng: { en: 'Searches go to the server below.', zh: '搜索请求会发送到下方的服务器。' },
  none: {
    en: 'It reads only your documents, and the tabs, files and addresses in your question.',
    zh: '只读取你的文档，以及问题中附带的标签页、文件和网址。',
  },
};

const caps: Array<NumberRow & { name: 'pages' | 'minutes' | 'tokens' }> = [
  {
    name: 'pages',
    label: { en: 'Pages to read', zh: '阅读页数' },
    hint: { en: 'At any cap, the report is written from what there is.', zh: '达到任一上限后，根据已有内容撰写报告。' },
    unit: { en: 'pages', zh: '页' },
  },
  { name: 'minutes', label: { en: 'Time to spend', zh: '研究时长' }, unit: { en: 'minutes', zh: '分钟' } },
  { name: 'tokens', label: { en: 'Tokens to spend', zh: '研究用量' }, unit: { en: 'tokens', zh: 'token' } },
];

function Address(props: {
  name: 'template' | 'searxngUrl';
  label: Phrase;
  hint?: Phrase;
  example: string;
}): ComponentChildren {
  const typed = useTyped(settings.value.research[props.name]);
  return (
    <Setting>
      {(save) => (
        <Field label={props.label} hint={props.hint}>
          {(control) => (
            <input
              {...control}
              class="input"
              placeholder={props.example}
              value={typed.text}
              onInput={typed.onInput}
              onChange={({ currentTarget: { value } }) =>
                typed.settle(save((current) => changeOf(props.name)(value, current)))
              }
            />
          )}
        </Field>
      )}
    </Setting>
  );
}

export function ResearchSettings(): ComponentChildren {
  const { engine, knowledge, unattended } = intendedSettings.value.research;
  return (
    <>
      <Setting>
        {(save) => (
          <Field label={{ en: 'Search engine', zh: '搜索引擎' }} hint={engineHints[engine] ?? resultsPageHint}>
            {(control) => (
              <select
                {...control}
                class="input"
                value={engine}
                onChange={({ currentTarget: { value } }) => save((current) => changeOf('engine')(value, current))}
              >
                {engines.map(([value, label]) => (
                  <option key={value} value={value}>
                    {t(label)}
                  </option>
                ))}
              </select>
            )}
          </Field>
        )}
      </Setting>
      {engine === 'custom' && (
        <Address
          name="template"
          label={{ en: 'Results page', zh: '结果页地址' }}
          hint={{ en: 'Its address, with {query} where the words go.', zh: '用 {query} 表示搜索词的位置。' }}
          example="https://example.com/search?q={query}"
        />
      )}
      {engine === 'searxng' && (
        <Address
          name="searxngUrl"
          label={{ en: 'SearXNG server', zh: 'SearXNG 服务器' }}
          example="http://localhost:8080"
        />
      )}
      <SwitchSetting
        label={{ en: 'Use my documents too', zh: '同时使用我的文档' }}
        hint={{ en: 'Each topic is also looked up in the knowledge base.', zh: '每个主题也会在知识库中查找。' }}
        checked={knowledge}
        change={changeOf('knowledge')}
      />
      <SwitchSetting
        label={{ en: 'Run unattended', zh: '无人值守运行' }}
        hint={{ en: 'It waits neither at the plan nor after a topic.', zh: '制定计划后和完成主题后都不再等待。' }}
        checked={unattended}
        change={changeOf('unattended')}
      />
      {caps.map(({ name, ...row }) => (
        <NumberSetting key={name} {...row} value={settings.value.research[name]} change={changeOf(name)} />
      ))}
    </>
  );
}
