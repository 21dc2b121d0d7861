import { Ban, Check, CircleDashed, CircleQuestionMark, type LucideIcon, Minus, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Outcome, Phrase, Status, StepItem, StoredFile } from '../../generated/wire.gen.ts';
import { getFile } from '../../storage/files.ts';
import { now } from '../../ui/clock.ts';
import { Spinner } from '../../ui/controls.tsx';
import { Fold } from '../../ui/fold.tsx';
import { formatDuration } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { cards } from './cards.ts';
import './step.css';

type State = Outcome | 'running' | 'pending';

const states: Record<State, { icon: LucideIcon | typeof Spinner; label: Phrase }> = {
  running: { icon: Spinner, label: { en: 'Running', zh: '进行中' } },
  pending: { icon: CircleDashed, label: { en: 'Waiting', zh: '等待中' } },
  ok: { icon: Check, label: { en: 'Succeeded', zh: '成功' } },
  failed: { icon: X, label: { en: 'Failed', zh: '失败' } },
  refused: { icon: Ban, label: { en: 'Refused', zh: '已拒绝' } },
  skipped: { icon: Minus, label: { en: 'Skipped', zh: '已跳过' } },
  unknown: { icon: CircleQuestionMark, label: { en: 'Outcome unknown', zh: '结果未知' } },
};

function Elapsed({ since }: { since: number }): ComponentChildren {
  const seconds = Math.floor((now() - since) / 1000);
  return <span aria-hidden="true">{seconds > 0 && formatDuration(seconds * 1000)}</span>;
}

function StoredImage({ file }: { file: StoredFile }): ComponentChildren {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = getFile(file.id).then((blob) => blob && URL.createObjectURL(blob));
    void made.then(setUrl);
    return () => void made.then((address) => address && URL.revokeObjectURL(address));
  }, [file.id]);
  return url && <img class="step-image" src={url} alt={file.name} />;
}

function Listing({ title, text }: { title: string; text: string }): ComponentChildren {
  return (
    <>
      <dt>{title}</dt>
      <dd>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
        <pre tabIndex={0}>{text}</pre>
      </dd>
    </>
  );
}

interface Props {
  step: StepItem;
  startedAt: number;
  /** The chat's status, while the step has no outcome. */
  status: Status | undefined;
}

export function Step({ step, startedAt, status }: Props): ComponentChildren {
  const state = step.outcome ?? (status === 'running' ? 'running' : 'pending');
  const { icon: Icon, label } = states[state];
  const Card = step.card && cards.get(step.card.kind);
  const summary = (
    <>
      <Icon />
      <span class="step-label">{t(step.label)}</span>
      <span class={state === 'ok' || state === 'running' ? 'visually-hidden' : 'step-state'}>{t(label)}</span>
      <span class="step-time">
        {state === 'running' && <Elapsed since={startedAt} />}
        {step.millis ? formatDuration(step.millis) : null}
      </span>
    </>
  );
  return (
    <div class="step" data-state={state}>
      <Fold summary={summary}>
        <dl class="step-details">
          <Listing title={t({ en: `Arguments of ${step.tool}`, zh: `${step.tool} 的参数` })} text={step.args} />
          {step.result && <Listing title={t({ en: 'Result', zh: '结果' })} text={step.result} />}
        </dl>
      </Fold>
      {step.image && <StoredImage file={step.image} />}
      {Card && <Card data={step.card?.data} />}
    </div>
  );
}
