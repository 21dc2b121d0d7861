import { useSignal } from '@preact/signals';
import { Link, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { SkillNames } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { ProblemError } from '../../ui/problem.ts';
import { isNameTaken } from '../../ui/skill-draft.tsx';
import { useTask } from '../../ui/task.ts';
import { FileButton, handOver } from '../../ui/transfer.tsx';

function Outcome({ names, left = [], wordy = [] }: SkillNames): ComponentChildren {
  const [imported, cut] = [names.join(', '), wordy.join(', ')];
  return (
    <div class="stacked" role="status">
      {imported && <p class="hint">{t({ en: `Imported: ${imported}`, zh: `已导入：${imported}` })}</p>}
      {cut && (
        <p class="hint">
          {t({
            en: `The model gets only the first 1,024 characters of the description of: ${cut}`,
            zh: `模型只会看到以下技能描述的前 1,024 个字符：${cut}`,
          })}
        </p>
      )}
      {left.map(({ name, problem }) => (
        <Alert
          key={name}
          problem={
            problem && {
              ...problem,
              message: {
                en: `Not imported: ${name}. ${problem.message.en}`,
                zh: `未导入 ${name}：${problem.message.zh}`,
              },
            }
          }
        />
      ))}
    </div>
  );
}

export function AddSkill({ onNew }: { onNew(): void }): ComponentChildren {
  const importing = useTask<SkillNames>();
  const address = useSignal('');
  /** The file or URL whose skill has a name that is taken. */
  const clashing = useSignal<File | string>();
  const importFrom = (source: File | string, replace = false): void => {
    clashing.value = undefined;
    const imported =
      typeof source === 'string'
        ? call('importSkill', { url: source, replace })
        : handOver(source, (file) => call('importSkill', { file, replace }));
    void importing.run(() =>
      imported.then(
        (saved) => {
          if (saved.left?.some(({ problem }) => problem && isNameTaken(new ProblemError(problem))))
            clashing.value = source;
          return saved;
        },
        (error: unknown) => {
          if (isNameTaken(error)) clashing.value = source;
          throw error;
        },
      ),
    );
  };
  const [saved, clash, busy] = [importing.result.value, clashing.value, importing.busy.value];
  return (
    <div class="stacked">
      <div class="button-row">
        <button type="button" class="button small" onClick={onNew}>
          <Plus />
          {t({ en: 'New skill', zh: '新建技能' })}
        </button>
        <FileButton
          label={{ en: 'Import a file or ZIP', zh: '导入文件或 ZIP' }}
          accept=".md,.zip,.skill"
          busy={busy}
          onPick={importFrom}
        />
      </div>
      <div class="button-row">
        <input
          class="input"
          inputMode="url"
          aria-label={t({ en: 'Link to a skill', zh: '技能链接' })}
          placeholder="https://…/SKILL.md"
          value={address.value}
          onInput={({ currentTarget }) => {
            address.value = currentTarget.value;
          }}
          onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && !busy && importFrom(address.value)}
        />
        <button type="button" class="button small" onClick={() => busy || importFrom(address.value)}>
          <Link />
          {t({ en: 'Import from the link', zh: '从链接导入' })}
        </button>
      </div>
      <Alert problem={importing.problem.value} />
      {saved && <Outcome {...saved} />}
      {clash && (
        <button type="button" class="button small" onClick={() => importFrom(clash, true)}>
          {t({ en: 'Replace', zh: '替换' })}
        </button>
      )}
    </div>
  );
}
