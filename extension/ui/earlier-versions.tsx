import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { EarlierVersion, EarlierVersions, VersionsOf } from '../generated/wire.gen.ts';
import { Alert } from './alert.tsx';
import { Field } from './controls.tsx';
import { call } from './core.ts';
import { formatMoment } from './format.ts';
import { t } from './i18n.ts';
import { useTask } from './task.ts';

/** Offers what a skill or a workflow was before. `onPick` gets nothing for the saved one. */
export function VersionPicker({
  skill,
  workflow,
  onPick,
}: VersionsOf & { onPick(version?: EarlierVersion): void }): ComponentChildren {
  const loading = useTask<EarlierVersions>();
  useEffect(() => void loading.run(() => call('listEarlierVersions', { skill, workflow })), [loading, skill, workflow]);
  const versions = loading.result.value?.list ?? [];
  if (versions.length === 0) return <Alert problem={loading.problem.value} />;
  return (
    <Field
      label={{ en: 'Version', zh: '版本' }}
      hint={{
        en: 'Picking one fills the editor. Save brings it back, and keeps the current one as a version.',
        zh: '选择后会填入编辑器。保存即可恢复，当前内容会保留为一个版本。',
      }}
    >
      {(control) => (
        <select
          {...control}
          class="input"
          onChange={({ currentTarget }) => onPick(versions[currentTarget.selectedIndex - 1])}
        >
          <option>{t({ en: 'Current', zh: '当前版本' })}</option>
          {versions.map(({ until }, index) => (
            <option key={until}>
              {t({
                en: `${index + 1} back · replaced ${formatMoment(until)}`,
                zh: `前 ${index + 1} 版 · 替换于 ${formatMoment(until)}`,
              })}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
