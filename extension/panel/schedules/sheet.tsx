import { signal, useSignal } from '@preact/signals';
import { CalendarClock, MessageSquare, Pause, Pencil, Play, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase, Schedule, Status } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { DeleteButton, IconButton } from '../../ui/controls.tsx';
import { call, onPush } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { modes } from '../../ui/modes.ts';
import { useTask } from '../../ui/task.ts';
import { EmptySheet, Sheet } from '../parts/sheet.tsx';
import { describeTiming, formatTime } from '../parts/timing.ts';
import type { Chat } from '../state/chat.ts';
import { chatList, switchChat } from '../state/chats.ts';
import { isFilesScope, ScheduleForm } from './form.tsx';
import '../workflows/workflows.css';
import './schedules.css';

export const schedulesLabel: Phrase = { en: 'Schedules', zh: '定时任务' };

const running: Phrase = { en: 'Running', zh: '运行中' };
const results: Record<Status, Phrase> = {
  idle: running,
  running,
  waiting: { en: 'Waiting for you in the inbox', zh: '正在收件箱中等你回应' },
  paused: running,
  done: { en: 'Finished', zh: '已完成' },
  stopped: { en: 'Stopped', zh: '已停止' },
  failed: { en: 'Failed', zh: '失败' },
  interrupted: { en: 'Interrupted', zh: '已中断' },
};

const changes = signal(0);
onPush(({ schedulesChanged }) => {
  if (schedulesChanged) changes.value++;
});

function nextOf({ paused, next, missed }: Schedule): Phrase {
  if (missed) return { en: 'It never ran', zh: '从未运行' };
  if (paused) return { en: 'Paused', zh: '已暂停' };
  if (!next) return { en: 'No more runs', zh: '不再运行' };
  return { en: `Next: ${formatTime(next)}`, zh: `下次：${formatTime(next)}` };
}

function allowedOf({ terms }: Schedule): Phrase {
  const files = t({ en: 'local files', zh: '本地文件' });
  const list = terms.scopes.map((scope) => (isFilesScope(scope) ? files : scope)).join(', ');
  if (!list) return { en: 'Asks before using any site', zh: '使用任何网站前都会询问' };
  return { en: `May use ${list}`, zh: `可使用 ${list}` };
}

interface RowProps {
  chat: Chat;
  schedule: Schedule;
  act(work: () => Promise<unknown>): void;
  edit(): void;
  remove(): Promise<void>;
}

function Row({ chat, schedule, act, edit, remove }: RowProps): ComponentChildren {
  const { id, terms, timing, paused, next, last } = schedule;
  const { name } = terms;
  const ran = last && chatList.value?.get(last.chat);
  const result = last?.problem ? results.failed : ran && results[ran.status];
  const open = (): void => {
    chat.sheet.value = undefined;
    switchChat(last?.chat);
  };
  return (
    <li>
      <h3>{name}</h3>
      <p class="hint">{`${describeTiming(timing)} · ${t(nextOf(schedule))}`}</p>
      <p class="hint">{`${t(modes[terms.mode].label)} · ${t(allowedOf(schedule))}`}</p>
      {last && <p class="hint">{[result && t(result), formatTime(last.at)].filter(Boolean).join(' · ')}</p>}
      {last?.skipped && (
        <p class="hint">{t({ en: `Times skipped meanwhile: ${last.skipped}`, zh: `其间已跳过 ${last.skipped} 次` })}</p>
      )}
      {last?.problem && <p class="workflow-problem">{t(last.problem.message)}</p>}
      <div class="workflow-actions">
        {ran && (
          <IconButton
            class="small"
            icon={MessageSquare}
            label={{ en: `Open the last run of ${name}`, zh: `打开 ${name} 的上次运行` }}
            onClick={open}
          />
        )}
        {(paused || next) && (
          <IconButton
            class="small"
            icon={paused ? CalendarClock : Pause}
            label={paused ? { en: `Resume ${name}`, zh: `恢复 ${name}` } : { en: `Pause ${name}`, zh: `暂停 ${name}` }}
            onClick={() => act(() => call('pauseSchedule', { id, paused: !paused }))}
          />
        )}
        <IconButton class="small" icon={Pencil} label={{ en: `Edit ${name}`, zh: `编辑 ${name}` }} onClick={edit} />
        <DeleteButton
          name={name}
          question={{
            en: `Delete the schedule “${name}”? Its task, its times and what it was allowed will be lost. The chats of its runs stay.`,
            zh: `删除定时任务“${name}”？其任务、时间和已获的许可将被删除，各次运行的对话会保留。`,
          }}
          remove={() => act(remove)}
        />
        <button
          type="button"
          class="button small"
          aria-label={t({ en: `Run now: ${name}`, zh: `立即运行：${name}` })}
          onClick={() => act(() => call('runSchedule', { id, chat: crypto.randomUUID() }))}
        >
          <Play />
          {t({ en: 'Run now', zh: '立即运行' })}
        </button>
      </div>
    </li>
  );
}

function ScheduleList({ chat, openForm }: { chat: Chat; openForm(edited?: Schedule): void }): ComponentChildren {
  const [loading, acting] = [useTask(), useTask()];
  const list = useSignal<Schedule[]>();
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count says when to read again
  useEffect(() => {
    void loading.run(async () => {
      list.value = (await call('listSchedules', {})).list;
    });
  }, [changes.value]);
  const remove = async ({ id }: Schedule): Promise<void> => {
    await call('deleteSchedule', { id });
    first.current?.focus();
  };
  return (
    <>
      <div class="workflow-actions">
        <button ref={first} type="button" class="button small" onClick={() => openForm()}>
          <Plus />
          {t({ en: 'New schedule', zh: '新建定时任务' })}
        </button>
      </div>
      <Alert problem={acting.problem.value ?? loading.problem.value} />
      {list.value?.length === 0 && (
        <EmptySheet
          icon={CalendarClock}
          text={{
            en: 'A schedule runs a workflow or a prompt in the background, and notifies you of the result.',
            zh: '定时任务会在后台运行工作流或提示词，并通知你结果。',
          }}
        />
      )}
      <ul class="workflow-list schedule-list">
        {list.value?.map((each) => (
          <Row
            key={each.id}
            chat={chat}
            schedule={each}
            act={(work) => acting.run(work)}
            edit={() => openForm(each)}
            remove={() => remove(each)}
          />
        ))}
      </ul>
    </>
  );
}

export function SchedulesSheet({ chat }: { chat: Chat }): ComponentChildren {
  const form = useSignal<{ edited?: Schedule }>();
  const openForm = (edited?: Schedule): void => {
    form.value = { edited };
  };
  const close = (): void => {
    form.value = undefined;
  };
  return (
    <Sheet chat={chat} title={schedulesLabel}>
      <div class="sheet-body">
        <div class="column workflows">
          {form.value ? (
            <ScheduleForm {...form.value} close={close} />
          ) : (
            <ScheduleList chat={chat} openForm={openForm} />
          )}
        </div>
      </div>
    </Sheet>
  );
}
