import { useSignal } from '@preact/signals';
import { Play, Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { maxPasses, type WorkflowInfo } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, Spinner } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EncodingSelect } from '../parts/encoding-select.tsx';
import type { Chat } from '../state/chat.ts';
import { openChat } from '../state/chats.ts';
import { type Headed, type Rows, readSheetsFor, rowsOf } from './batch-rows.ts';
import { RowTable } from './batch-table.tsx';
import { ParameterFields, valuesIn } from './parameters.tsx';
import { startWorkflow } from './run-form.tsx';
import { showWorkflows } from './screen.ts';

/** The last row is shown too, as that is where a total would be. */
function Preview({ columns, unused, rows }: Rows): ComponentChildren {
  const shown = rows.filter((_, index) => index < 3 || index === rows.length - 1);
  return (
    <>
      <RowTable
        label={{ en: 'The first rows and the last', zh: '开头几行和最后一行' }}
        headings={columns}
        rows={shown.map(({ number, values }) => ({ number, cells: columns.map((name) => values[name]) }))}
      />
      {unused.length > 0 && (
        <p class="hint">
          {t({ en: `Columns not used: ${unused.join(', ')}.`, zh: `未使用的列：${unused.join('、')}。` })}
        </p>
      )}
    </>
  );
}

export function BatchForm({ chat, workflow }: { chat: Chat; workflow: WorkflowInfo }): ComponentChildren {
  const { name, ref, parameters = [], sites } = workflow;
  const names = parameters.flatMap((each) => (each.secret ? [] : each.name));
  const chosen = useSignal<{ file: File; encoding?: string }>();
  const [reading, choosing, starting] = [useTask<Headed[]>(), useTask<Rows>(), useTask()];
  const picker = useRef<HTMLInputElement>(null);
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  const pickSheet = async (index: number): Promise<void> => {
    const sheet = reading.result.value?.[index];
    if (sheet) await choosing.run(() => rowsOf(sheet));
  };
  const read = async (file: File, encoding?: string): Promise<void> => {
    chosen.value = { file, encoding };
    choosing.reset();
    starting.reset();
    await reading.run(() => readSheetsFor(file, names, encoding));
    await pickSheet(0);
  };
  const [{ file, encoding } = {}, sheets = [], table] = [chosen.value, reading.result.value, choosing.result.value];
  const rest = parameters.filter((each) => table && !table.columns.includes(each.name));
  const start = async (form: HTMLFormElement): Promise<void> => {
    if (!file || !table) return;
    const typed = (secret: boolean): Record<string, string> =>
      valuesIn(
        form,
        rest.filter((each) => Boolean(each.secret) === secret),
      );
    const common = typed(false);
    await startWorkflow(chat, {
      workflow: ref,
      passes: table.rows.map(({ values }) => ({ ...common, ...values })),
      secrets: typed(true),
      source: { file: file.name, rows: table.rows.map(({ number }) => number) },
    });
    openChat.value.sheet.value = 'batch';
  };
  const [count, limit] = [table?.rows.length ?? 0, maxPasses].map(formatNumber);
  return (
    <form
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!starting.busy.value) void starting.run(() => start(form));
      }}
    >
      <div>
        <h3>{name}</h3>
        <p class="hint">
          {t({
            en: `It runs once for each row of a CSV or Excel file, up to ${limit}. Name the columns after its parameters: ${names.join(', ')}.`,
            zh: `对 CSV 或 Excel 文件的每一行运行一次，最多 ${limit} 行。请用参数名作为列名：${names.join('、')}。`,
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
          accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"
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
              {sheets.map(({ grid }) => (
                <option key={grid.name}>{grid.name}</option>
              ))}
            </select>
          )}
        </Field>
      )}
      {table && <Preview {...table} />}
      {rest.length > 0 && <h3>{t({ en: 'The same for every row', zh: '所有行共用' })}</h3>}
      <ParameterFields parameters={rest} />
      {sites && (
        <p class="hint">
          {t({ en: `Running it allows it to use ${sites.join(', ')}.`, zh: `运行即允许它使用 ${sites.join('、')}。` })}
        </p>
      )}
      <Alert problem={reading.problem.value ?? choosing.problem.value ?? starting.problem.value} />
      <div class="form-actions">
        <button type="button" class="button" onClick={() => showWorkflows({})}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        {table && (
          <button type="submit" class="button primary">
            <Play />
            {t({ en: count === '1' ? 'Run 1 row' : `Run ${count} rows`, zh: `运行 ${count} 行` })}
          </button>
        )}
      </div>
    </form>
  );
}
