import type { ComponentChildren } from 'preact';
import type { StepItem } from '../../generated/wire.gen.ts';
import { now } from '../../ui/clock.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatDuration } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { cards } from '../cards/index.ts';
import { lackNote } from '../parts/lacks.ts';
import { StoredImage } from '../parts/stored-image.tsx';
import { Account } from './account.tsx';
import { type State, StateIcon, StateName } from './states.tsx';
import './step.css';

function Elapsed({ since }: { since: number }): ComponentChildren {
  const seconds = Math.floor((now() - since) / 1000);
  return <span aria-hidden="true">{seconds > 0 && formatDuration(seconds * 1000)}</span>;
}

export function Listing({ title, text }: { title: string; text: string }): ComponentChildren {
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

export function StepTime({ step, state }: { step: StepItem; state: State }): ComponentChildren {
  return (
    <span class="step-time">
      {state === 'running' && step.startedAt && <Elapsed since={step.startedAt} />}
      {step.cached && t({ en: 'Cached', zh: '缓存' })}
      {step.millis && !step.cached ? formatDuration(step.millis) : null}
    </span>
  );
}

/** A read that succeeded gets its tick only if the model got all of the file. */
function shownState({ lack }: StepItem, state: State): State {
  if (state !== 'ok' || !lack) return state;
  const { part, gaps, sight, scans = [] } = lack;
  if (part || gaps || sight === 'described' || scans.length > 1) return 'partial';
  return sight ? 'unseen' : state;
}

export function Step({ step, state: outcome }: { step: StepItem; state: State }): ComponentChildren {
  const state = shownState(step, outcome);
  const note = lackNote({ ...step.lack, part: 0 });
  const Card = step.card && cards.get(step.card.kind);
  const summary = (
    <>
      <StateIcon state={state} />
      <span class="step-label">{t(step.label)}</span>
      <StateName state={state} />
      <StepTime step={step} state={state} />
    </>
  );
  return (
    <div class="step" data-state={state}>
      <Fold summary={summary}>
        {note && <p class="step-details hint">{note}</p>}
        <dl class="step-details">
          <Account step={step} />
          <Listing title={t({ en: `Arguments of ${step.tool}`, zh: `${step.tool} 的参数` })} text={step.args} />
          {step.result && <Listing title={t({ en: 'Result', zh: '返回给模型的原文' })} text={step.result} />}
        </dl>
      </Fold>
      {step.image && <StoredImage id={step.image.id} class="step-image" alt={step.image.name} />}
      {Card && <Card data={step.card?.data} />}
    </div>
  );
}
