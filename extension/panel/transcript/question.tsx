import { MessageCircleQuestionMark } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, QuestionItem } from '../../generated/wire.gen.ts';
import { onSingleClick } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { type Asking, Countdown, giveAnswer } from '../parts/asking.tsx';
import './question.css';

const ownAnswerLabel: Phrase = { en: 'Your own answer', zh: '自己填写回答' };
const secretLabel: Phrase = { en: 'Secret, never stored', zh: '机密，不会被保存' };

function timeLeft(seconds: number): Phrase {
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return { en: `${clock} left`, zh: `剩余 ${clock}` };
}

function Answered({ item: { question, answer, text } }: { item: QuestionItem }): ComponentChildren {
  const without = answer === 'timeout' ? { en: 'Not answered', zh: '未回答' } : { en: 'Skipped', zh: '已跳过' };
  return (
    <div class="approval-record question-record">
      <MessageCircleQuestionMark />
      <div>
        <p>{question.text}</p>
        {answer === 'once' ? <strong>{text}</strong> : <em>{t(without)}</em>}
      </div>
    </div>
  );
}

function OwnAnswer({ asking, secret }: { asking: Asking; secret?: boolean }): ComponentChildren {
  const written = asking.chat.typedInto(asking.id, () => '');
  const text = secret ? written.value : written.value.trim();
  const label = t(secret ? secretLabel : ownAnswerLabel);
  return (
    <form
      class="question-own"
      onSubmit={(event) => {
        event.preventDefault();
        giveAnswer(asking, 'once', text);
      }}
    >
      <input
        class="input"
        {...(secret ? ({ type: 'password' } as const) : ({ type: 'text' } as const))}
        aria-label={label}
        placeholder={label}
        value={written.value}
        onInput={(event) => {
          written.value = event.currentTarget.value;
        }}
      />
      <button type="submit" class="button primary" disabled={!text}>
        {t({ en: 'Answer', zh: '回答' })}
      </button>
    </form>
  );
}

/** A question from the model. Like an approval, it never takes focus. */
export function Question({ item, ...asking }: Asking & { item: QuestionItem }): ComponentChildren {
  if (item.answer) return <Answered item={item} />;
  const { text, options = [], recommended, secret } = item.question;
  return (
    <fieldset class="approval question" aria-label={t({ en: 'Question', zh: '提问' })}>
      <div class="approval-head">
        <MessageCircleQuestionMark />
        <span>{t({ en: 'A question for you', zh: '想问你一下' })}</span>
        {item.deadline > 0 && <Countdown from={asking.askedAt} until={item.deadline} wording={timeLeft} />}
      </div>
      <div class="approval-body">
        <p class="approval-action">
          {secret ? t({ en: `The workflow needs “${text}”.`, zh: `工作流需要“${text}”。` }) : text}
        </p>
        {options.map((option, index) => (
          <button
            key={option}
            type="button"
            class="button question-option"
            onClick={onSingleClick(() => giveAnswer(asking, 'once', option))}
          >
            {option}
            {index === recommended && <span class="recommended">{t({ en: 'Recommended', zh: '推荐' })}</span>}
          </button>
        ))}
        <OwnAnswer asking={asking} secret={secret} />
        <button type="button" class="button quiet" onClick={onSingleClick(() => giveAnswer(asking, 'deny'))}>
          {t({ en: 'Skip this question', zh: '跳过此问题' })}
        </button>
      </div>
    </fieldset>
  );
}
