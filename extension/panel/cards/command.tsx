import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CommandCard as Command, Exit, Phrase } from '../../generated/wire.gen.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { t } from '../../ui/i18n.ts';
import { followEnd } from '../parts/follow.ts';
import './cards.css';

function ending(exit?: Exit): Phrase {
  if (!exit) return { en: 'Output so far', zh: '目前的输出' };
  if (exit.timedOut) return { en: 'Ran out of time', zh: '已超时' };
  if (exit.killed) return { en: 'Ended early', zh: '已提前终止' };
  return { en: `Exit code ${exit.exitCode}`, zh: `退出码 ${exit.exitCode}` };
}

function Output({ text }: { text: string }): ComponentChildren {
  const scroller = useRef<HTMLPreElement>(null);
  const following = useSignal(true);
  useEffect(() => (scroller.current ? followEnd(scroller.current, following) : undefined), [following]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <pre ref={scroller} tabIndex={0}>
      <samp>{text.trimEnd()}</samp>
    </pre>
  );
}

/** A command's output. It is not announced: it can change ten times a second. */
export function CommandCard({ data }: { data: unknown }): ComponentChildren {
  const { output, exit } = data as Command;
  return (
    <figure class="step-card command-card" aria-live="off" aria-label={t({ en: 'Command output', zh: '命令输出' })}>
      {output && <Output text={output} />}
      <figcaption>
        <span>{t(ending(exit))}</span>
        {output ? (
          <CopyButton label={{ en: 'Copy the output', zh: '复制输出' }} text={() => output} />
        ) : (
          <span>{t({ en: 'No output', zh: '没有输出' })}</span>
        )}
      </figcaption>
    </figure>
  );
}
