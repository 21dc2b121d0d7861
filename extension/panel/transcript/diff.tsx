import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RunFiles } from '../../generated/wire.gen.ts';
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
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
        <pre class="diff" tabIndex={0}>
          {lines.slice(0, maxLines).map((line, index) => {
            const Tag = tagOf[line.charAt(0)] ?? 'span';
            // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
            return <Tag key={index}>{line}</Tag>;
          })}
        </pre>
      )}
      {lines.length > maxLines && <p class="hint">{t({ en: `${more} more lines.`, zh: `还有 ${more} 行。` })}</p>}
    </>
  );
}
