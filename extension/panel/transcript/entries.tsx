import type { Signal } from '@preact/signals';
import { type ComponentChildren, Fragment } from 'preact';
import type { Item, Proposal } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { t } from '../../ui/i18n.ts';
import { UserText } from '../answers/user-text.tsx';
import { MadeFiles } from '../made/first-use.tsx';
import { FileChips } from '../parts/file-chip.tsx';
import { ProposalCard } from '../proposals/card.tsx';
import { ResearchProgress } from '../research/progress.tsx';
import { SteeringCard } from '../research/steering.tsx';
import type { Chat } from '../state/chat.ts';
import { awaitsAnswer } from '../state/items.ts';
import { ReviewCard } from '../steps/review.tsx';
import { ScriptStep, shownScriptCalls } from '../steps/script.tsx';
import { stateOf } from '../steps/states.tsx';
import { Step } from '../steps/step.tsx';
import { Subtask, Upcoming } from '../steps/subtask.tsx';
import { Pass } from '../workflows/pass.tsx';
import { Approval } from './approval.tsx';
import { Changes } from './changes.tsx';
import { MemoryWrite } from './memory.tsx';
import { Question } from './question.tsx';
import { Receipts } from './receipts.tsx';
import { Reply } from './reply.tsx';

export function Asked({ chat, item: { id, at, approval, question } }: { chat: Chat; item: Item }): ComponentChildren {
  if (approval) return <Approval chat={chat} id={id} askedAt={at} approval={approval} />;
  if (question?.question.research) {
    return !question.answer && <SteeringCard chat={chat} id={id} askedAt={at} question={question.question} />;
  }
  return question && <Question chat={chat} id={id} askedAt={at} item={question} />;
}

function Entry({ chat, item }: { chat: Chat; item: Signal<Item> }): ComponentChildren {
  const { id, user, reply, step, approval, question, subtask, review, notice, problem } = item.value;
  const state = stateOf(chat, item.value);
  if (reply) return <Reply chat={chat} item={item.value} reply={reply} />;
  if (step?.script && state) {
    return (
      <ScriptStep chat={chat} step={step} script={step.script} state={state}>
        <Entries chat={chat} group={step.script.group} latest={shownScriptCalls} />
      </ScriptStep>
    );
  }
  if (step?.card?.kind === 'proposal') return <ProposalCard chat={chat} proposal={step.card.data as Proposal} />;
  if (step && state) return <Step step={step} state={state} />;
  if (subtask && state) {
    const reported = chat.items
      .under(id)
      .some(({ value }) => subtask.result && value.reply?.text?.endsWith(subtask.result));
    return (
      <>
        <Subtask chat={chat} id={id} subtask={subtask} state={state} reported={reported}>
          <Entries chat={chat} group={id} />
        </Subtask>
        <Upcoming subtasks={subtask.upcoming} />
      </>
    );
  }
  if (approval || question) return !awaitsAnswer(item.value) && <Asked chat={chat} item={item.value} />;
  if (review) return <ReviewCard review={review} />;
  if (item.value.made) return <MadeFiles files={item.value.made} />;
  if (item.value.changes) {
    return (
      <Changes chat={chat} run={item.value.seq ?? 0} files={item.value.changes} uncovered={item.value.uncovered} />
    );
  }
  if (item.value.receipts) return <Receipts sent={item.value.receipts} />;
  if (item.value.research) return <ResearchProgress chat={chat} research={item.value.research} />;
  if (item.value.pass) return <Pass chat={chat} item={item.value} pass={item.value.pass} />;
  if (item.value.memory) return <MemoryWrite chat={chat} id={id} write={item.value.memory} />;
  if (notice) return <p class="notice">{t(notice)}</p>;
  if (!user) return <Alert problem={problem} linkSettings />;
  return (
    <div class="user-message">
      <FileChips chat={chat} user={user} />
      <UserText chat={chat} item={item.value} />
    </div>
  );
}

/** The conversation, or a subtask's part of it, without what still waits for an answer. */
export function Entries({
  chat,
  group,
  latest = Infinity,
}: {
  chat: Chat;
  group?: string;
  latest?: number;
}): ComponentChildren {
  return chat.items
    .under(group)
    .filter((item) => !item.peek().request && !item.peek().step?.inResearch && !item.peek().subtask?.ofScript)
    .slice(-latest)
    .map((item) => (
      <Fragment key={item.peek().id}>
        {(item.peek().user || item.peek().reply) && <span hidden data-item={item.peek().id} />}
        <Entry chat={chat} item={item} />
      </Fragment>
    ));
}

/** What waits for an answer goes last, where no folded group can hide it. */
export function OpenAsks({ chat }: { chat: Chat }): ComponentChildren {
  return chat.items.asking.value.map(({ value: item }) => {
    const from = chat.items.get(item.group ?? '')?.subtask?.name;
    return (
      <div key={item.id} class="open-ask">
        {from && <p class="hint truncate">{t({ en: `From “${from.en}”`, zh: `来自“${from.zh}”` })}</p>}
        <Asked chat={chat} item={item} />
      </div>
    );
  });
}
