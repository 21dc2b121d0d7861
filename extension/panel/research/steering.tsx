import { useSignal } from '@preact/signals';
import { Plus, Telescope, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { maxTopics, type Phrase, type Question, type Steering } from '../../generated/wire.gen.ts';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { type Asking, giveAnswer } from '../parts/asking.tsx';

interface Props {
  asking: Asking;
  question: Question;
  steer(steering: Steering): void;
}

const maxTopicCharacters = 500;

function Action(props: { label: Phrase; primary?: boolean; disabled?: boolean; act(): void }): ComponentChildren {
  return (
    <button
      type="button"
      class={props.primary ? 'button primary' : 'button'}
      disabled={props.disabled}
      onClick={onSingleClick(props.act)}
    >
      {t(props.label)}
    </button>
  );
}

function Plan({ asking: { chat, id }, question: { options = [] }, steer }: Props): ComponentChildren {
  const rows = chat.typedInto(id, () => options.map((text) => ({ key: crypto.randomUUID(), text })));
  const added = useSignal('');
  const topics = rows.value.map(({ text }) => text.trim()).filter(Boolean);
  const add = (): void => {
    const key = crypto.randomUUID();
    [added.value, rows.value] = [key, [...rows.value, { key, text: '' }]];
  };
  const focusIfAdded = (key: string) => (box: HTMLElement | null) => {
    if (!box || key !== added.peek()) return;
    added.value = '';
    box.focus();
  };
  return (
    <>
      {rows.value.map(({ key, text }, index) => (
        <div class="research-row" key={key}>
          <textarea
            ref={focusIfAdded(key)}
            class="input"
            rows={1}
            maxLength={maxTopicCharacters}
            aria-label={t({ en: `Topic ${index + 1}`, zh: `主题 ${index + 1}` })}
            value={text}
            onInput={({ currentTarget }) => {
              rows.value = rows.value.with(index, { key, text: currentTarget.value });
            }}
          />
          <IconButton
            icon={X}
            label={{ en: `Remove topic ${index + 1}`, zh: `移除主题 ${index + 1}` }}
            onClick={() => {
              rows.value = rows.value.toSpliced(index, 1);
            }}
          />
        </div>
      ))}
      <div class="approval-choices">
        <Action
          primary
          label={{ en: 'Start', zh: '开始' }}
          disabled={topics.length === 0}
          act={() => steer({ action: 'continue', topics })}
        />
        <button type="button" class="button" disabled={rows.value.length >= maxTopics} onClick={add}>
          <Plus />
          {t({ en: 'Add a topic', zh: '添加主题' })}
        </button>
      </div>
    </>
  );
}

function AfterTopic({ asking: { chat, id }, question: { options = [] }, steer }: Props): ComponentChildren {
  const [next] = options;
  const written = chat.typedInto(id, () => '');
  const text = written.value.trim();
  const label = t({ en: 'A new direction, or a question', zh: '新的方向，或要补充的问题' });
  return (
    <>
      <p>
        {t(
          next
            ? { en: `Next: ${next}`, zh: `下一个：${next}` }
            : { en: 'That was the last topic. The report is next.', zh: '所有主题均已完成，接下来撰写报告。' },
        )}
      </p>
      <input
        class="input"
        maxLength={maxTopicCharacters}
        aria-label={label}
        placeholder={label}
        value={written.value}
        onInput={({ currentTarget }) => {
          written.value = currentTarget.value;
        }}
      />
      <div class="approval-choices">
        <Action
          label={{ en: 'Redirect', zh: '调整方向' }}
          disabled={!text}
          act={() => steer({ action: 'redirect', text })}
        />
        <Action
          label={{ en: 'Add a question', zh: '补充问题' }}
          disabled={!text || options.length >= maxTopics}
          act={() => steer({ action: 'add', text })}
        />
        <Action primary label={{ en: 'Continue', zh: '继续研究' }} act={() => steer({ action: 'continue' })} />
        {next && <Action label={{ en: 'Finish now', zh: '立即结束' }} act={() => steer({ action: 'finish' })} />}
      </div>
    </>
  );
}

/** A research that waits, at its plan or after a topic. */
export function SteeringCard({ question, ...asking }: Asking & { question: Question }): ComponentChildren {
  const [Body, title] =
    question.research === 'confirming'
      ? [Plan, { en: 'The plan', zh: '研究计划' }]
      : [AfterTopic, { en: 'A topic is finished', zh: '已完成一个主题' }];
  return (
    <fieldset class="approval question" aria-label={t(title)}>
      <div class="approval-head">
        <Telescope />
        <span>{t(title)}</span>
      </div>
      <div class="approval-body">
        <Body
          asking={asking}
          question={question}
          steer={(steering) => giveAnswer(asking, 'once', JSON.stringify(steering))}
        />
      </div>
    </fieldset>
  );
}
