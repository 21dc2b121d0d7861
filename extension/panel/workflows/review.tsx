// A workflow in words, above its text: what it takes, what it does, and what counts as success.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Parameter, Phrase, StepReview, WorkflowReview, WorkflowText } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { Slot, Templated } from './templated.tsx';
import './review.css';

const typingMs = 400;

const kinds: Record<string, Phrase> = {
  string: { en: 'text', zh: '文本' },
  number: { en: 'number', zh: '数字' },
  integer: { en: 'whole number', zh: '整数' },
  date: { en: 'date', zh: '日期' },
  boolean: { en: 'yes or no', zh: '是或否' },
};

function Value({ parameter }: { parameter: Parameter }): ComponentChildren {
  const { name, type, required, secret, choices, example, default: given } = parameter;
  const facts = [
    choices?.join(' / ') ?? t(secret ? { en: 'secret', zh: '机密' } : (kinds[type] ?? { en: type, zh: type })),
    t(required ? { en: 'required', zh: '必填' } : { en: 'optional', zh: '可选' }),
    given
      ? t({ en: `default “${given}”`, zh: `默认“${given}”` })
      : example && t({ en: `such as “${example}”`, zh: `例如“${example}”` }),
  ];
  return (
    <li>
      <Slot name={name} /> <span class="hint">{facts.filter(Boolean).join(' · ')}</span>
    </li>
  );
}

function Step({ step: { label, details = [], success = [] } }: { step: StepReview }): ComponentChildren {
  return (
    <li>
      <strong>{t(label)}</strong>
      {details.map((line) => (
        <p key={line}>
          <Templated text={line} />
        </p>
      ))}
      {success.length > 0 && (
        <p class="review-success">
          {t({ en: 'Counts as success: ', zh: '成功的标志：' })}
          <Templated text={success.map((sign) => t(sign)).join(t({ en: '. ', zh: '；' }))} />
        </p>
      )}
    </li>
  );
}

export function Review({ draft: { text, notes = [] } }: { draft: WorkflowText }): ComponentChildren {
  const review = useSignal<WorkflowReview>();
  const isStale = useSignal(false);
  useEffect(() => {
    let isLatest = true;
    const read = async (): Promise<void> => {
      // Saving says what is wrong with a text. Until then the last review stays, so that the box does not jump.
      const fresh = await call('reviewWorkflow', { text }).catch(() => undefined);
      if (!isLatest) return;
      review.value = fresh ?? review.peek();
      isStale.value = !fresh;
    };
    const timer = setTimeout(read, review.peek() ? typingMs : 0);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [text, review, isStale]);
  if (!review.value) return null;
  const { parameters = [], steps } = review.value;
  return (
    <section class="workflow-review" aria-label={t({ en: 'What it does', zh: '内容概览' })}>
      {isStale.value && (
        <p class="workflow-problem">
          {t({ en: 'The text below has a fault, so this is out of date.', zh: '下方文本有误，此概览尚未更新。' })}
        </p>
      )}
      {notes.map((note) => (
        <p key={note.en} class="review-note">
          {t(note)}
        </p>
      ))}
      {parameters.length > 0 && (
        <>
          <h3>{t({ en: 'Values for each run', zh: '每次运行的取值' })}</h3>
          <ul>
            {parameters.map((parameter) => (
              <Value key={parameter.name} parameter={parameter} />
            ))}
          </ul>
        </>
      )}
      <h3>{t({ en: 'Steps', zh: '步骤' })}</h3>
      <ol>
        {steps.map((step) => (
          <Step key={step.id} step={step} />
        ))}
      </ol>
    </section>
  );
}
