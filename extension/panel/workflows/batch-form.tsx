import { useSignal } from '@preact/signals';
import { Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Headed, isHidden, readSheetsFor, rowsOf } from '../../documents/batch-rows.ts';
import { type BatchSheet, maxPasses, type WorkflowInfo } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, Spinner } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EncodingSelect } from '../parts/encoding-select.tsx';
import type { Chat } from '../state/chat.ts';
import { BatchPlan, Cancel } from './batch-plan.tsx';

export function BatchForm({ chat, workflow }: { chat: Chat; workflow: WorkflowInfo }): ComponentChildren {
  const { name, parameters = [] } = workflow;
  const names = parameters.flatMap((each) => (each.secret ? [] : each.name));
  const chosen = useSignal<{ file: File; encoding?: string }>();
  const [reading, choosing] = [useTask<Headed[]>(), useTask<BatchSheet & { id: string }>()];
  const picker = useRef<HTMLInputElement>(null);
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  const pickSheet = async (index: number): Promise<void> => {
    const sheets = reading.result.value;
    if (sheets) await choosing.run(() => ({ ...rowsOf(sheets[index]), id: crypto.randomUUID() }));
  };
  const read = async (file: File, encoding?: string): Promise<void> => {
    chosen.value = { file, encoding };
    choosing.reset();
    await reading.run(() => readSheetsFor(file, names, encoding));
    await pickSheet(0);
  };
  const [{ file, encoding } = {}, sheets = [], table] = [chosen.value, reading.result.value, choosing.result.value];
  const limit = formatNumber(maxPasses);
  return (
    <div class="workflow-form">
      <div>
        <h3>{name}</h3>
        <p class="hint">
          {t({
            en: `It runs once for each row of a CSV or Excel file, up to ${limit}. A column is matched by its name, or you say which it is: ${names.join(', ')}.`,
            zh: `对 CSV 或 Excel 文件的每一行运行一次，最多 ${limit} 行。列会按名称对应到参数，也可以手动指定：${names.join('、')}。`,
          })}
        </p>
      </div>
      <div class="workflow-actions">
        <button ref={first} type="button" class="button small" onClick={() => picker.current?.click()}>
          {reading.busy.value ? <Spinner /> : <Upload />}
          {t({ en: 'Choose a file', zh: '选择文件' })}
        </button>
        <span class="hint truncate">{file?.name}</span>
        <input
          ref={picker}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json,.jsonl"
          hidden
          onChange={({ currentTarget }) => {
            const [picked] = currentTarget.files ?? [];
            currentTarget.value = '';
            if (picked) void read(picked);
          }}
        />
      </div>
      {file && (encoding || reading.problem.value?.code === 'encoding') && (
        <EncodingSelect name={file.name} value={encoding} onChange={(next) => void read(file, next)} />
      )}
      {sheets.length > 1 && (
        <Field label={{ en: 'Sheet', zh: '工作表' }}>
          {(control) => (
            <select {...control} class="input" onChange={({ currentTarget }) => pickSheet(currentTarget.selectedIndex)}>
              {sheets.map((sheet) => (
                <option key={sheet.grid.name}>
                  {sheet.grid.name + (isHidden(sheet) ? t({ en: ' (hidden)', zh: '（已隐藏）' }) : '')}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      <Alert problem={reading.problem.value ?? choosing.problem.value} />
      {file && table ? (
        <BatchPlan key={table.id} chat={chat} workflow={workflow} file={file.name} table={table} />
      ) : (
        <div class="form-actions">
          <Cancel />
        </div>
      )}
    </div>
  );
}
