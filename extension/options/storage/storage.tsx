import { useSignal } from '@preact/signals';
import { RefreshCw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, Spinner } from '../../ui/controls.tsx';
import { ConfirmDeleting, policyKeepsTrail } from '../../ui/deleting.tsx';
import { showDialog } from '../../ui/dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { LockNote } from '../parts/locked.tsx';
import { type Clearable, clear } from './clear.ts';
import { measure, type Size, type Sizes, storedChats } from './measure.ts';
import { wordings } from './wording.ts';
import './storage.css';

const clearLabel = { en: 'Clear', zh: '清除' };

function sizeText({ bytes, estimated }: Size = { bytes: 0 }): string {
  return estimated ? t({ en: `about ${formatBytes(bytes)}`, zh: `约 ${formatBytes(bytes)}` }) : formatBytes(bytes);
}

function totalOf(sizes: Sizes): Size {
  const all = Object.values(sizes);
  return { bytes: all.reduce((sum, { bytes }) => sum + bytes, 0), estimated: all.some(({ estimated }) => estimated) };
}

export function Storage(): ComponentChildren {
  const head = useRef<HTMLDivElement>(null);
  const [measuring, asking] = [useTask(), useTask()];
  const measured = useSignal<Sizes>();
  const refresh = (): Promise<void> =>
    measuring.run(async () => {
      measured.value = await measure();
    });
  // Settings are one long page, and most visits never come this far.
  // biome-ignore lint/correctness/useExhaustiveDependencies: it looks whenever it comes into view
  useEffect(() => {
    const sight = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && refresh());
    sight.observe(head.current?.parentElement as Element);
    return () => sight.disconnect();
  }, []);
  const confirm = async (kind: Clearable): Promise<void> => {
    const { name, ...wording } = wordings(await storedChats())[kind];
    const title = { en: `Clear: ${name.en}`, zh: `清除：${name.zh}` };
    showDialog(
      <ConfirmDeleting {...wording} title={title} verb={clearLabel} remove={() => clear(kind).finally(refresh)} />,
    );
  };
  const sizes = measured.value;
  return (
    <>
      <div ref={head} class="setting">
        <div class="setting-line">
          <p class="setting-name" role="status">
            {measured.value && `${t({ en: 'In all:', zh: '合计：' })} ${sizeText(totalOf(measured.value))}`}
          </p>
          {measuring.busy.value && <Spinner />}
          <IconButton
            class="small"
            icon={RefreshCw}
            label={{ en: 'Measure again', zh: '重新统计' }}
            onClick={refresh}
          />
        </div>
        <Alert problem={measuring.problem.value ?? asking.problem.value} />
      </div>
      <ul class="stored-kinds">
        {Object.entries(wordings([])).map(([kind, { name }]) => (
          <li key={kind}>
            <div>
              {t(name)}
              {kind === 'trail' && policyKeepsTrail() && <LockNote />}
            </div>
            <span class="hint">{sizes && sizeText(sizes[kind as Clearable])}</span>
            <button
              type="button"
              class="button small"
              aria-label={t({ en: `Clear: ${name.en}`, zh: `清除：${name.zh}` })}
              disabled={kind === 'trail' && policyKeepsTrail()}
              onClick={() => asking.run(() => confirm(kind as Clearable))}
            >
              {t(clearLabel)}…
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">
        {t({
          en: 'The rest is Outrigger’s own, such as which chats have tabs and the key that seals secrets. It goes when you remove the extension.',
          zh: '其余为 Outrigger 自用的数据，如打开了哪些对话和加密所用的密钥，移除扩展时一并删除。',
        })}
      </p>
    </>
  );
}
