import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RunFiles, ShownEdit } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Spinner } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { badInput } from '../../ui/problem.ts';
import { useTask } from '../../ui/task.ts';

const maxLines = 2000;
const compareMillis = 2000;
const tagOf: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

interface Comparison {
  /** As in a unified diff. */
  lines: string[];
  changedSince?: boolean;
}

async function compare(ref: RunFiles): Promise<Comparison> {
  const [{ before, after, changedSince }, { structuredPatch }] = await Promise.all([
    call('compareFile', ref),
    import('diff'),
  ]);
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: compareMillis });
  if (!patch) throw badInput({ en: 'Too many lines differ to compare them here.', zh: '不同的行太多，无法在此比较。' });
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return { lines, changedSince };
}

function Lines({ lines }: Pick<Comparison, 'lines'>): ComponentChildren {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <pre class="diff" tabIndex={0}>
      {lines.map((line, index) => {
        const Tag = tagOf[line.charAt(0)] ?? 'span';
        // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
        return <Tag key={index}>{line}</Tag>;
      })}
    </pre>
  );
}

/** Only the lines that both ends share count as kept. That needs no library, so it is on screen as soon as the buttons are. */
function linesOf(edit: ShownEdit): string[] {
  const [gone, added] = [edit.old.split('\n'), edit.new ? edit.new.split('\n') : []];
  const [above, below]: [string[], string[]] = [[], []];
  while (gone.length > 0 && gone[0] === added[0]) {
    above.push(` ${gone.shift()}`);
    added.shift();
  }
  while (gone.length > 0 && gone.at(-1) === added.at(-1)) {
    below.unshift(` ${gone.pop()}`);
    added.pop();
  }
  return [...above, ...gone.map((line) => `-${line}`), ...added.map((line) => `+${line}`), ...below];
}

/** What an edit would do to a file's text. */
export function ProposedEdit({ edit }: { edit: ShownEdit }): ComponentChildren {
  return (
    <>
      <Lines lines={linesOf(edit)} />
      {edit.cut && (
        <p class="hint">
          {t({
            en: 'Only the start is shown. The step’s arguments hold all of it.',
            zh: '这里只显示开头部分，完整内容见该步骤的参数。',
          })}
        </p>
      )}
      {edit.everywhere && (
        <p class="hint">
          {t({ en: 'This is replaced wherever it occurs in the file.', zh: '文件中每一处这样的内容都会被替换。' })}
        </p>
      )}
    </>
  );
}

/** What a run did to a file's text. */
export function Diff({ chat, run, id }: Required<RunFiles>): ComponentChildren {
  const comparing = useTask<Comparison>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each file has a component of its own
  useEffect(() => void comparing.run(() => compare({ chat, run, id })), []);
  if (comparing.problem.value) return <Alert problem={comparing.problem.value} />;
  if (!comparing.result.value) return <Spinner />;
  const { lines, changedSince } = comparing.result.value;
  const more = formatNumber(lines.length - maxLines);
  return (
    <>
      {changedSince && (
        <p class="hint">
          {t({
            en: 'The file has changed since. This includes the later changes.',
            zh: '文件之后又被改动过，这里包含了后来的更改。',
          })}
        </p>
      )}
      {lines.length === 0 ? (
        <p class="hint">{t({ en: 'No lines differ.', zh: '没有不同的行。' })}</p>
      ) : (
        <Lines lines={lines.slice(0, maxLines)} />
      )}
      {lines.length > maxLines && <p class="hint">{t({ en: `${more} more lines.`, zh: `还有 ${more} 行。` })}</p>}
    </>
  );
}
