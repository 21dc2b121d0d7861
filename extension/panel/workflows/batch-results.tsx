import { useSignal } from '@preact/signals';
import { ChevronLeft, ChevronRight, FileSpreadsheet, RotateCw, Table } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { type BatchResults, type BatchRow, maxBatchPage, type Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { download } from '../../ui/download.ts';
import { t } from '../../ui/i18n.ts';
import { rowsWithoutPasswords } from '../../ui/passwords.ts';
import { useTask } from '../../ui/task.ts';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { findCurrentTab } from '../state/current-tab.ts';
import { HiddenRows, outcomeLabel, RowTable, rowHeading } from './batch-table.tsx';

const title: Phrase = { en: 'Results by row', zh: '各行结果' };
const pageRows = 100;
const refreshMillis = 1000;

function headingsOf({ columns }: BatchResults): string[] {
  return [t({ en: 'Outcome', zh: '结果' }), ...columns, t({ en: 'Details', zh: '详情' })];
}

function cellsOf({ outcome, begun, values, problem, output = '' }: BatchRow): string[] {
  const unended = begun ? { en: 'Begun, not finished', zh: '已开始，未完成' } : { en: 'Not run', zh: '未运行' };
  const details = problem ? [t(problem.message), problem.detail].filter(Boolean).join('\n') : output;
  return [t(outcome ? outcomeLabel(outcome) : unended), ...values, details];
}

/** The reason stands under the outcome, so that a narrow panel shows both. */
function shownCellsOf(row: BatchRow): ComponentChildren[] {
  const [outcome, ...rest] = cellsOf(row);
  const output = rest.pop();
  const verdict = (
    <>
      <strong>{outcome}</strong>
      {row.problem && <p title={output}>{output}</p>}
    </>
  );
  return [verdict, ...rest, row.problem ? '' : output];
}

const leftOf = ({ total, succeeded, failed, unknown, alreadyDone }: BatchResults): number =>
  total - succeeded - failed - unknown - alreadyDone;

function totalsOf(results: BatchResults): Phrase {
  const [{ total, succeeded, failed, unknown, alreadyDone }, left] = [results, leftOf(results)];
  return {
    en: `${total} in all: ${succeeded} succeeded, ${failed} failed, ${unknown} unconfirmed, ${alreadyDone ? `${alreadyDone} already done, ` : ''}${left} to go`,
    zh: `共 ${total} 行：成功 ${succeeded}，失败 ${failed}，未确认 ${unknown}，${alreadyDone ? `此前已完成 ${alreadyDone}，` : ''}剩余 ${left}`,
  };
}

function Retry({ chat, results }: { chat: Chat; results: BatchResults }): ComponentChildren {
  const retrying = useTask();
  const { failed, retryable } = results;
  const retry = async (): Promise<unknown> =>
    call('retryRows', { chat: chat.id, id: crypto.randomUUID(), tab: (await findCurrentTab())?.id });
  if (chat.active.value || leftOf(results) > 0) return null;
  return (
    <>
      {retryable > 0 && (
        <button
          type="button"
          class="button small batch-button"
          onClick={() => retrying.busy.value || retrying.run(retry)}
        >
          <RotateCw />
          {t({ en: `Retry the failed rows (${retryable})`, zh: `重试失败的行（${retryable}）` })}
        </button>
      )}
      {failed > retryable && (
        <p class="hint">
          {t({
            en: `Failed rows that may have sent something are not retried: ${failed - retryable}. Check them on the site.`,
            zh: `有 ${failed - retryable} 个失败的行可能已提交了部分内容，不会重试。请到网站上确认。`,
          })}
        </p>
      )}
      <Alert problem={retrying.problem.value} />
    </>
  );
}

async function exportResults(chat: string, results: BatchResults): Promise<void> {
  const lines = [[t(rowHeading), ...headingsOf(results)]];
  for (let from = 0; from < results.total; from += maxBatchPage) {
    const { rows } = await call('batchResults', { chat, from, count: maxBatchPage });
    lines.push(...rows.map((row) => [String(row.number), ...cellsOf(row)]));
  }
  const { workbook } = await import('../../documents/xlsx.ts');
  download(
    workbook(await rowsWithoutPasswords(chat, lines)),
    `${results.file.replace(/\.\w+$/, '') || results.name}-results.xlsx`,
  );
}

export function BatchSheet({ chat }: { chat: Chat }): ComponentChildren {
  const [loading, exporting] = [useTask(), useTask()];
  const loaded = useSignal<BatchResults>();
  const view = useSignal({ from: 0, troubled: false });
  const [{ from, troubled }, active, results] = [view.value, chat.active.value, loaded.value];
  useEffect(() => {
    let wanted = true;
    const load = async (): Promise<void> => {
      if (!wanted) return;
      await loading.run(async () => {
        const page = await call('batchResults', { chat: chat.id, from, count: pageRows, troubled });
        if (wanted) loaded.value = page;
      });
      if (active) setTimeout(load, refreshMillis);
    };
    void load();
    return () => {
      wanted = false;
    };
  }, [chat, from, troubled, active, loading, loaded]);
  const listed = (results && (troubled ? results.failed + results.unknown : results.total)) ?? 0;
  const turn = (by: number): void => {
    view.value = { troubled, from: from + by };
  };
  return (
    <Sheet chat={chat} title={title}>
      <div class="sheet-body">
        <div class="column workflows">
          <Alert problem={exporting.problem.value ?? loading.problem.value} />
          {results && (
            <>
              <div>
                <h3>{[results.name, results.file].filter(Boolean).join(' · ')}</h3>
                <p>{t(totalsOf(results))}</p>
                <HiddenRows count={results.hidden} />
              </div>
              {results.unknown > 0 && (
                <p class="workflow-problem">
                  {t({
                    en: 'An unconfirmed row may have been sent, and is never retried. Check on the site whether it went through.',
                    zh: '未确认的行可能已经提交，不会重试。请到网站上确认是否已生效。',
                  })}
                </p>
              )}
              <Retry chat={chat} results={results} />
              <Field label={{ en: 'Only failed and unconfirmed rows', zh: '仅显示失败和未确认的行' }} inline>
                {(control) => (
                  <input
                    {...control}
                    type="checkbox"
                    class="switch"
                    checked={troubled}
                    onChange={() => {
                      view.value = { from: 0, troubled: !troubled };
                    }}
                  />
                )}
              </Field>
              <div class="workflow-actions">
                <button
                  type="button"
                  class="button small"
                  onClick={() => exporting.run(() => exportResults(chat.id, results))}
                >
                  <FileSpreadsheet />
                  {t({ en: 'Export to Excel', zh: '导出为 Excel' })}
                </button>
                {listed > pageRows && (
                  <>
                    <span class="hint">{`${from + 1}–${Math.min(from + pageRows, listed)} / ${listed}`}</span>
                    <IconButton
                      icon={ChevronLeft}
                      label={{ en: 'Earlier rows', zh: '上一页' }}
                      disabled={from === 0}
                      onClick={() => turn(-pageRows)}
                    />
                    <IconButton
                      icon={ChevronRight}
                      label={{ en: 'Later rows', zh: '下一页' }}
                      disabled={from + pageRows >= listed}
                      onClick={() => turn(pageRows)}
                    />
                  </>
                )}
              </div>
              <RowTable
                label={title}
                headings={headingsOf(results)}
                rows={results.rows.map((row) => ({ number: row.number, state: row.outcome, cells: shownCellsOf(row) }))}
              />
            </>
          )}
        </div>
      </div>
    </Sheet>
  );
}

/** Leads from the end of a batch's chat to its table. */
export function BatchButton({ chat }: { chat: Chat }): ComponentChildren {
  // A retry may be of one row.
  if (!chat.items.under().some((item) => (item.peek().pass?.of ?? 0) > 1)) return null;
  return (
    <button
      type="button"
      class="button small batch-button"
      onClick={() => {
        chat.sheet.value = 'batch';
      }}
    >
      <Table />
      {t(title)}
    </button>
  );
}
