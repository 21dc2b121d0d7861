import { Globe, Monitor, ShieldCheck, ShieldQuestionMark, ShieldX } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Answer, ApprovalItem, Phrase } from '../../generated/wire.gen.ts';
import { onSingleClick } from '../../ui/controls.tsx';
import { Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { type Asking, Countdown, giveAnswer } from '../parts/asking.tsx';
import { StoredImage } from '../parts/stored-image.tsx';
import { ProposedEdit } from './diff.tsx';
import { Sending } from './sending.tsx';
import './approval.css';

const offers: Array<[Answer, Phrase]> = [
  ['once', { en: 'Allow once', zh: '允许一次' }],
  ['alike', { en: 'Allow all like this in this task', zh: '允许本任务中的同类操作' }],
  ['chat', { en: 'Allow for this chat', zh: '本对话内允许' }],
  ['always', { en: 'Always allow', zh: '始终允许' }],
  ['deny', { en: 'Deny', zh: '拒绝' }],
];

const records: Record<Answer, Phrase> = {
  once: { en: 'Allowed once', zh: '已允许一次' },
  alike: { en: 'Allowed, with all like it in this task', zh: '已允许，包括本任务中的同类操作' },
  chat: { en: 'Allowed for this chat', zh: '已在本对话内允许' },
  always: { en: 'Always allowed', zh: '已始终允许' },
  deny: { en: 'Denied', zh: '已拒绝' },
  timeout: { en: 'No answer, so refused', zh: '未回应，已拒绝' },
};

function refusesIn(seconds: number): Phrase {
  return { en: `Refuses in ${seconds} s`, zh: `${seconds} 秒后拒绝` };
}

/** At the panel's width nobody could tell what a screenshot gives away. */
function ImageToSend({ id, name }: { id: string; name: string }): ComponentChildren {
  const title = { en: 'The image at full size', zh: '查看原图' };
  const enlarge = (): void =>
    showDialog(
      <Dialog light title={title}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
        <section class="whole-image" tabIndex={0} aria-label={name}>
          <StoredImage id={id} class="" alt={name} />
        </section>
      </Dialog>,
    );
  return (
    <>
      <StoredImage id={id} class="approval-image" alt={name} />
      <button type="button" class="button small" onClick={enlarge}>
        {t({ en: 'View at full size', zh: '查看原图' })}
      </button>
    </>
  );
}

/** A paired computer goes by the name that the user gave it. */
function Where({ where }: { where: string }): ComponentChildren {
  const name = settings.value.daemons?.find(({ address }) => address === where)?.name;
  return (
    <p class="approval-where">
      {name ? <Monitor /> : <Globe />}
      {name && name !== where ? `${name} · ${where}` : where}
    </p>
  );
}

/** Leaves out a first value that the heading ends with, unless the heading would hide its spacing. */
function unsaid(details: string[], heading: string): string[] {
  const [first = '', ...rest] = details;
  const isSaid = /^\S+( \S+)*$/.test(first) && [' ', '：'].some((gap) => heading.endsWith(gap + first));
  return isSaid ? rest : details;
}

/** A question from the gate. It never takes focus: a key meant for the composer must not answer it. */
export function Approval({ approval, ...asking }: Asking & { approval: ApprovalItem }): ComponentChildren {
  const { action, where, edit, image, reasons, choices, deadline, answer } = approval;
  if (answer) {
    return (
      <p class="approval-record">
        {answer === 'deny' || answer === 'timeout' ? <ShieldX /> : <ShieldCheck />}
        <span class="truncate" title={where}>
          {t(records[answer])} · {t(action)}
        </span>
      </p>
    );
  }
  const details = unsaid(approval.details ?? [], t(action));
  return (
    <fieldset class="approval" aria-label={t({ en: 'Approval', zh: '批准' })}>
      <div class="approval-head">
        <ShieldQuestionMark />
        <span>{t({ en: 'Your approval', zh: '需要你批准' })}</span>
        {deadline > 0 && <Countdown from={asking.askedAt} until={deadline} wording={refusesIn} />}
      </div>
      <div class="approval-body">
        <p class="approval-action">{t(action)}</p>
        {where && <Where where={where} />}
        {details.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
          <pre tabIndex={0}>{details.join('\n')}</pre>
        )}
        {edit && <ProposedEdit edit={edit} />}
        <Sending values={approval.values} outlook={approval.outlook} />
        {image && <ImageToSend {...image} />}
        {reasons.map((reason) => (
          <p class="hint" key={reason.en}>
            {t(reason)}
          </p>
        ))}
        <div class="approval-choices">
          {offers
            .filter(([choice]) => choices.includes(choice))
            .map(([choice, label]) => (
              <button
                key={choice}
                type="button"
                data-choice={choice}
                class={choice === 'once' ? 'button small primary' : 'button small'}
                onClick={onSingleClick(() => giveAnswer(asking, choice))}
              >
                {t(label)}
              </button>
            ))}
        </div>
      </div>
    </fieldset>
  );
}
