// What the screen says before anything is deleted for good.
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { auditDays, type Phrase } from '../generated/wire.gen.ts';
import { Alert } from './alert.tsx';
import { onSingleClick, Spinner } from './controls.tsx';
import { closeDialog, Dialog } from './dialog.tsx';
import { t } from './i18n.ts';
import { locks } from './locks.ts';
import { useTask } from './task.ts';
import './deleting.css';

export interface Consequences {
  goes: Phrase[];
  stays?: Phrase[];
  /** What the user's organisation keeps. */
  kept?: Phrase[];
  warning?: Phrase;
}

/** As Locks.KeepsTrail in the core, which enforces it. */
export const policyKeepsTrail = (): boolean => Boolean(locks.value.policy ?? locks.value.problem);

export function keptByPolicy(): Phrase[] {
  if (!policyKeepsTrail()) return [];
  const trail = {
    en: `The audit trail’s entries, for ${auditDays} days: when, which page’s address and which model, but no text.`,
    zh: `审计记录的条目保留 ${auditDays} 天：时间、页面地址和所用模型，不含文字内容。`,
  };
  const server = locks.value.policy?.endpoint?.baseUrl;
  const gateway = {
    en: `Whatever its server, ${server}, has recorded of requests and answers. Ask your administrator for how long.`,
    zh: `其服务器 ${server} 记录下的请求和回答。保留期限请咨询管理员。`,
  };
  return server ? [trail, gateway] : [trail];
}

export function purgingChats({ all = false } = {}): Consequences {
  const trail = { en: 'Entries in the audit trail.', zh: '审计记录中的条目。' };
  return {
    goes: [
      {
        en: 'Messages, steps, bookmarks, sources, unsent text, and the stored copies of what was sent to models.',
        zh: '消息、步骤、书签、来源、未发送的文字，以及发给模型的内容副本。',
      },
      {
        en: 'Attachments, screenshots, kept downloads, scripts’ files, and prototypes with your edits, unless another chat has them too.',
        zh: '附件、截图、留存的下载、脚本生成的文件和原型（含你的修改），其他对话也在使用的除外。',
      },
      {
        en: 'What the ↑ key recalls of them, recent searches for their words, inbox entries, notifications and the names of tab groups.',
        zh: '向上键可调出的内容、针对其中词语的最近搜索、收件箱条目、通知和标签组名称。',
      },
      ...(policyKeepsTrail() ? [] : [trail]),
    ],
    stays: [
      {
        en: 'What was saved elsewhere: workspace files and their trash, memory, knowledge, skills, workflows with the keys that they sent, schedules, watches, “always” permissions and token counts.',
        zh: '另行保存的内容：工作区文件及其回收站、记忆、知识库、技能、工作流及其已提交的键、定时任务、监视、“始终允许”的权限和用量数字。',
      },
      ...(all ? [] : [{ en: 'Forks, and what other chats quoted.', zh: '分叉的对话，以及其他对话引用的内容。' }]),
      {
        en: 'Open tabs, your Downloads folder, exports and backups.',
        zh: '打开的标签页、下载文件夹、导出的文件和备份。',
      },
      {
        en: 'What agentd has logged, and what model providers and sites have received.',
        zh: 'agentd 的日志，以及模型服务商和网站已收到的内容。',
      },
    ],
    kept: keptByPolicy(),
  };
}

function Part({ title, lines = [] }: { title: Phrase; lines?: Phrase[] }): ComponentChildren {
  if (lines.length === 0) return null;
  return (
    <>
      <h3>{t(title)}</h3>
      <ul aria-label={t(title)}>
        {lines.map((line) => (
          <li key={line.en}>{t(line)}</li>
        ))}
      </ul>
    </>
  );
}

interface Props extends Consequences {
  title: Phrase;
  verb: Phrase;
  /** What the user can do about it afterwards. */
  wayBack?: Phrase;
  remove(): Promise<unknown>;
}

const noWayBack = { en: 'This cannot be undone.', zh: '此操作无法撤销。' };

export function ConfirmDeleting(props: Props): ComponentChildren {
  const removing = useTask();
  // Once it is hidden, another dialog may have taken its place.
  const shown = useRef<HTMLDivElement>(null);
  const busy = removing.busy.value;
  return (
    <Dialog title={props.title} class="deleting">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <div class="deleting-parts" tabIndex={0}>
        <Part title={{ en: 'What goes', zh: '将被删除' }} lines={props.goes} />
        <Part title={{ en: 'What your organisation keeps', zh: '你所在的组织会保留' }} lines={props.kept} />
        <Part title={{ en: 'What stays', zh: '将会保留' }} lines={props.stays} />
      </div>
      <p class="deleting-warning">{[props.warning ?? [], props.wayBack ?? noWayBack].flat().map(t).join(' ')}</p>
      <Alert problem={removing.problem.value} />
      <div class="form-actions" ref={shown}>
        <button type="button" class="button" onClick={closeDialog}>
          {t(busy ? { en: 'Hide', zh: '隐藏' } : { en: 'Cancel', zh: '取消' })}
        </button>
        <button
          type="button"
          class={props.wayBack ? 'button primary' : 'button primary danger'}
          disabled={busy}
          onClick={onSingleClick(
            () => void removing.run(() => props.remove().then(() => shown.current && closeDialog())),
          )}
        >
          {busy && <Spinner />}
          {t(props.verb)}
        </button>
      </div>
    </Dialog>
  );
}
