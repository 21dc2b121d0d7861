import { Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ModelNames, ModelTest, Phrase, Prices, Provider } from '../../generated/wire.gen.ts';
import { Choices, IconButton, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { TestButton, TestOutcome } from '../../ui/provider/connection-test.tsx';
import { ContextWindowField } from '../../ui/provider/context-window.tsx';
import type { Connection } from '../../ui/provider/entries.ts';
import { ModelField } from '../../ui/provider/model-field.tsx';
import { useTask } from '../../ui/task.ts';
import { enteredModel, type ModelEntries } from './model-entries.ts';

interface DetailsProps {
  value: ModelEntries;
  onChange(change: Partial<ModelEntries>): void;
}

interface Props extends DetailsProps {
  /** The same object for as long as the connection is unchanged. */
  connection: Connection;
  provider(): Provider;
  onRemove?(): void;
}

const images = { en: 'Takes images', zh: '支持图片' };
const prices: Array<[keyof Prices, Phrase]> = [
  ['input', { en: 'Input', zh: '输入' }],
  ['cached', { en: 'Cached', zh: '缓存输入' }],
  ['cacheWrite', { en: 'Cache write', zh: '缓存写入' }],
  ['output', { en: 'Output', zh: '输出' }],
];

function Details({ value, onChange }: DetailsProps): ComponentChildren {
  return (
    <div class="model-details">
      <ContextWindowField value={value.contextWindow} onChange={(contextWindow) => onChange({ contextWindow })} />
      <fieldset>
        <legend>{t(images)}</legend>
        <Choices
          look="segments"
          label={images}
          choices={[
            { value: 'auto', label: { en: 'Automatic', zh: '自动判断' } },
            { value: 'yes', label: { en: 'Yes', zh: '是' } },
            { value: 'no', label: { en: 'No', zh: '否' } },
          ]}
          value={value.vision}
          onChange={(vision) => onChange({ vision })}
        />
      </fieldset>
      <fieldset>
        <legend>{t({ en: 'Prices per million tokens', zh: '每百万 token 的价格' })}</legend>
        <div class="field-row prices">
          {prices.map(([name, label]) => (
            <TextField
              key={name}
              label={label}
              inputMode="decimal"
              placeholder={name === 'cached' || name === 'cacheWrite' ? value.input : undefined}
              value={value[name]}
              onChange={(typed) => onChange({ [name]: typed })}
            />
          ))}
        </div>
        <p class="hint">
          {t({
            en: 'Optional. Without them, the provider’s list prices apply, in US dollars. Keep to one currency for all models.',
            zh: '选填。留空则采用服务商的美元标价。所有模型请使用同一种货币。',
          })}
        </p>
      </fieldset>
    </div>
  );
}

export function ModelEditor({ value, onChange, connection, provider, onRemove }: Props): ComponentChildren {
  const listing = useTask<ModelNames>(connection);
  const testing = useTask<ModelTest>(JSON.stringify([connection, value]));
  return (
    <fieldset class="model-editor" aria-label={value.name || t({ en: 'Unnamed', zh: '未命名' })}>
      <ModelField
        value={value.name}
        onChange={(name) => onChange({ name })}
        listing={listing}
        onBrowse={() => listing.run(() => call('listModels', provider()))}
      />
      <Fold summary={t({ en: 'Advanced', zh: '高级' })}>
        <Details value={value} onChange={onChange} />
      </Fold>
      <TestOutcome testing={testing} />
      <div class="model-actions">
        <TestButton testing={testing} endpoint={() => ({ provider: provider(), model: enteredModel(value) })} />
        {onRemove && (
          <IconButton icon={Trash2} label={{ en: 'Remove this model', zh: '删除此模型' }} onClick={onRemove} />
        )}
      </div>
    </fieldset>
  );
}
