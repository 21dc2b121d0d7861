// The part of the batch form that follows the choice of a sheet.
import { useSignal } from '@preact/signals';
import { Play } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { BatchPreview, BatchSheet, Phrase, RunWorkflow, WorkflowInfo } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatMoment, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { Chat } from '../state/chat.ts';
import { openChat } from '../state/chats.ts';
import { showWorkflows } from '../state/workflow-screen.ts';
import { Columns, CommonValue, type Mapping, Pick, verbatim } from './batch-columns.tsx';
import { FirstRow, UnfitRows } from './batch-preview.tsx';
import { HiddenRows, RowTable } from './batch-table.tsx';
import { DoneKeys } from './done-keys.tsx';
import { ParameterFields, valuesIn } from './parameters.tsx';
import { startWorkflow } from './run-form.tsx';

const typingPauseMillis = 150;

interface Answers {
  common: Record<string, string | undefined>;
  mark?: string;
  order?: string;
  key?: string;
  again?: boolean;
  /** How often the user has forgotten keys, which changes the preview. */
  forgotten?: number;
}

interface Props {
  chat: Chat;
  workflow: WorkflowInfo;
  file: string;
  table: BatchSheet;
}

export function Cancel(): ComponentChildren {
  return (
    <button type="button" class="button" onClick={() => showWorkflows({})}>
      {t({ en: 'Cancel', zh: '取消' })}
    </button>
  );
}

function requestOf(
  { workflow, file, table }: Props,
  mapping: Mapping,
  answers: Answers,
): Omit<RunWorkflow, 'chat' | 'id'> {
  const { common, mark, order, key, again } = answers;
  const used = Object.entries(mapping).flatMap(([index, name]) => (name ? [[name, Number(index)] as const] : []));
  const byName = (cells: string[]): [string, string][] => used.map(([name, index]) => [name, cells[index] ?? '']);
  const stored = table.rows.map((row) => Object.fromEntries(byName(row.stored).filter(([, value]) => value)));
  return {
    workflow: workflow.ref,
    passes: table.rows.map(({ cells }) => ({
      ...(common as Record<string, string>),
      ...Object.fromEntries(byName(cells)),
    })),
    source: { file, rows: table.rows.map(({ number }) => number), hidden: table.hidden, stored, mark, order },
    key,
    again,
  };
}

interface PartProps {
  preview?: BatchPreview;
  answers: Answers;
  answer(part: Partial<Answers>): void;
}

function Unclear({ preview, answers: { mark = '', order = '' }, answer }: PartProps): ComponentChildren {
  const fail: [string, Phrase] = ['', { en: 'Unclear: fail those rows', zh: '不确定：让这些行失败' }];
  return (
    <>
      {(order || preview?.unclearDates) && (
        <Pick
          label={{ en: 'In this file, 01/02/2027 is', zh: '在此文件中，01/02/2027 表示' }}
          options={[
            fail,
            ['day', { en: '1 February', zh: '2 月 1 日' }],
            ['month', { en: 'January 2', zh: '1 月 2 日' }],
          ]}
          value={order}
          onPick={(order) => answer({ order })}
        />
      )}
      {(mark || preview?.unclearNumbers) && (
        <Pick
          label={{ en: 'This file’s decimal mark', zh: '此文件的小数点' }}
          options={[
            fail,
            ['.', { en: 'A point: 1,234.5', zh: '句点：1,234.5' }],
            [',', { en: 'A comma: 1.234,5', zh: '逗号：1.234,5' }],
          ]}
          value={mark}
          onPick={(mark) => answer({ mark })}
        />
      )}
    </>
  );
}

function Once({
  workflow,
  names,
  preview,
  answers,
  answer,
}: PartProps & { workflow: WorkflowInfo; names: string[] }): ComponentChildren {
  const { done = 0, doneAt = 0, repeats = 0 } = preview ?? {};
  const [label, latest] = [{ en: 'Send once for each', zh: '去重键（相同的值只提交一次）' }, formatMoment(doneAt)];
  return (
    <div class="batch-section">
      {workflow.key ? (
        <p class="hint">
          {t({ en: `It sends once for each ${workflow.key}.`, zh: `相同的 ${workflow.key} 只提交一次。` })}
        </p>
      ) : (
        <Pick
          label={label}
          hint={{
            en: 'With a parameter chosen, no later run sends the same value again.',
            zh: '选择一个参数后，以后的运行也不会再次提交相同的值。',
          }}
          options={[
            ['', { en: 'Row, in this run only', zh: '不去重' }],
            ...names.map((name): [string, Phrase] => [`{{${name}}}`, verbatim(name)]),
          ]}
          value={answers.key ?? preview?.key}
          onPick={(key) => answer({ key })}
        />
      )}
      {repeats > 0 && (
        <p>
          {t({
            en: `Rows that repeat a key above them are sent once. Repeats: ${repeats}.`,
            zh: `有 ${repeats} 行与上方的行重复，只会提交一次。`,
          })}
        </p>
      )}
      {(done > 0 || answers.again) && (
        <>
          <p>
            {t({
              en: `${done} ${done === 1 ? 'row was' : 'rows were'} done before${done ? ` (latest: ${latest})` : ''}.`,
              zh: `有 ${done} 行此前已完成${done ? `（最近一次：${latest}）` : ''}。`,
            })}
          </p>
          <Field label={{ en: 'Send them again', zh: '再次提交这些行' }} inline>
            {(control) => (
              <input
                {...control}
                type="checkbox"
                class="switch"
                checked={answers.again}
                onChange={() => answer({ again: !answers.again })}
              />
            )}
          </Field>
        </>
      )}
      <DoneKeys workflow={workflow} onForget={() => answer({ forgotten: (answers.forgotten ?? 0) + 1 })} />
    </div>
  );
}

export function BatchPlan(props: Props): ComponentChildren {
  const { chat, workflow, table } = props;
  const { parameters = [], sites, format = 0 } = workflow;
  const mapping = useSignal<Mapping>(Object.fromEntries(table.columns.map(({ index, named }) => [index, named])));
  const answering = useSignal<Answers>({ common: {} });
  const previewed = useSignal<BatchPreview>();
  const [previewing, starting] = [useTask(), useTask()];
  const [mapped, answers, preview] = [mapping.value, answering.value, previewed.value];
  const answer = (part: Partial<Answers>): void => {
    answering.value = { ...answering.value, ...part };
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rest stays the same while the sheet does
  useEffect(() => {
    let wanted = true;
    const load = async (): Promise<void> => {
      const next = await call('previewBatch', { ...requestOf(props, mapped, answers), chat: '', id: '' });
      if (wanted) previewed.value = next;
    };
    const timer = setTimeout(() => previewing.run(load), previewed.value ? typingPauseMillis : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [mapped, answers]);

  const [secrets, plain] = [parameters.filter(({ secret }) => secret), parameters.filter(({ secret }) => !secret)];
  const names = plain.map(({ name }) => name);
  const used = table.columns.filter(({ index }) => mapped[index]);
  const rest = plain.filter(({ name }) => !Object.values(mapped).includes(name));
  const isSettled =
    used.length > 0 &&
    table.columns.every(({ index }) => mapped[index] !== undefined) &&
    rest.every(({ name }) => answers.common[name] !== undefined);
  const start = async (form: HTMLFormElement): Promise<void> => {
    await startWorkflow(chat, { ...requestOf(props, mapped, answers), secrets: valuesIn(form, secrets) });
    openChat.value.sheet.value = 'batch';
  };
  // The last row is shown too, as that is where a total would be.
  const shown = table.rows.filter((_, index) => index < 3 || index === table.rows.length - 1);
  const passedOver = isSettled && preview ? preview.repeats + (answers.again ? 0 : preview.done) : 0;
  const count = formatNumber(table.rows.length - passedOver);
  return (
    <form
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (isSettled && !starting.busy.value) void starting.run(() => start(form));
      }}
    >
      {used.length > 0 && (
        <RowTable
          label={{ en: 'The first rows and the last', zh: '开头几行和最后一行' }}
          headings={used.map(({ index }) => mapped[index] ?? '')}
          rows={shown.map(({ number, cells }) => ({ number, cells: used.map(({ index }) => cells[index]) }))}
        />
      )}
      <HiddenRows count={table.hidden} />
      <Columns columns={table.columns} names={names} mapping={mapping} />
      {rest.length + secrets.length > 0 && <h3>{t({ en: 'The same for every row', zh: '所有行共用' })}</h3>}
      {rest.map((parameter) => (
        <CommonValue
          key={parameter.name}
          parameter={parameter}
          mayBeEmpty={!parameter.required && (format > 1 || !parameter.default)}
          value={answers.common[parameter.name]}
          onChange={(value) => answer({ common: { ...answers.common, [parameter.name]: value } })}
        />
      ))}
      <ParameterFields parameters={secrets} />
      <Unclear preview={preview} answers={answers} answer={answer} />
      <Once workflow={workflow} names={names} preview={preview} answers={answers} answer={answer} />
      {isSettled && preview && <FirstRow preview={preview} />}
      {isSettled && preview && <UnfitRows preview={preview} />}
      {!isSettled && (
        <p class="hint">
          {t({
            en: 'Before it can start, say what each column is for, use at least one, and give each parameter a value.',
            zh: '开始之前，请指定每一列的用途（至少使用一列），并为每个参数提供取值。',
          })}
        </p>
      )}
      {sites && (
        <p class="hint">
          {t({ en: `Running it allows it to use ${sites.join(', ')}.`, zh: `运行即允许它使用 ${sites.join('、')}。` })}
        </p>
      )}
      <Alert problem={starting.problem.value ?? previewing.problem.value} />
      <div class="form-actions">
        <Cancel />
        <button type="submit" class="button primary" disabled={!isSettled || !preview || count === '0'}>
          <Play />
          {t({ en: count === '1' ? 'Run 1 row' : `Run ${count} rows`, zh: `运行 ${count} 行` })}
        </button>
      </div>
    </form>
  );
}
