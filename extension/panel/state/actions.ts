import { batch } from '@preact/signals';
import {
  type ApprovalAnswer,
  maxMessageBytes,
  type Phrase,
  type Send,
  type Starter,
} from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { badInput } from '../../ui/problem.ts';
import { saveAttachments } from '../files/attachments.ts';
import type { Chat } from './chat.ts';
import { findCurrentTab } from './current-tab.ts';
import { draftOf } from './draft.ts';
import { rememberInput } from './recall.ts';

export const summariseLabel: Phrase = { en: 'Summarise this page', zh: '总结此页面' };

function checkLength(text: string): void {
  if (new Blob([text]).size > maxMessageBytes) {
    const limit = formatBytes(maxMessageBytes);
    throw badInput({
      en: `The text is longer than ${limit}. Shorten it, or send it in parts.`,
      zh: `文字超过 ${limit}。请缩短，或分几次发送。`,
    });
  }
}

export async function answer(chat: Chat, given: Omit<ApprovalAnswer, 'chat'>): Promise<void> {
  checkLength(given.text ?? '');
  await call('answer', { ...given, chat: chat.id });
}

/** Checks a message and addresses it to the chat and the current tab. */
export async function outgoing(chat: Chat, message: Omit<Send, 'chat' | 'id'>): Promise<Send> {
  checkLength(message.text);
  chat.following.value = true;
  await chat.options.saving;
  return { ...message, chat: chat.id, id: crypto.randomUUID(), tab: (await findCurrentTab())?.id };
}

async function post(chat: Chat, method: 'send' | 'resume', message: Omit<Send, 'chat' | 'id'>): Promise<void> {
  await call(method, await outgoing(chat, message));
}

export function canSend(chat: Chat): boolean {
  const { files, tabs, skill } = draftOf(chat);
  return chat.text.value.trim() !== '' || skill.value !== '' || files.value.length + tabs.value.length > 0;
}

/** Sends what is in the composer, as the answer if a question is open, and puts it back if that fails. */
export function sendComposed(chat: Chat): void {
  const draft = draftOf(chat);
  const [text, files, tabs, skill] = [chat.text.value, draft.files.value, draft.tabs.value, draft.skill.value];
  draft.waiting.value = files.some(({ reading }) => reading.value);
  if (draft.waiting.value) {
    void Promise.all(files.map(({ ready }) => ready)).then(() => draft.waiting.value && sendComposed(chat));
    return;
  }
  if (!canSend(chat)) return;
  const servers = draft.servers.value;
  const [research, look] = [draft.research.value, draft.look.value];
  const question = files.length + tabs.length + servers.length === 0 && !skill && chat.soleQuestion.value;
  batch(() => {
    chat.text.value = '';
    draft.files.value = [];
    draft.tabs.value = [];
    draft.servers.value = [];
    draft.skill.value = '';
    draft.research.value = false;
    draft.look.value = undefined;
  });
  void chat.request.run(async () => {
    const attachments = files.flatMap(({ prepared }) => prepared.value?.file ?? []);
    const unsaved = attachments.length > 0 && (await saveAttachments(attachments));
    try {
      if (question) return await answer(chat, { approval: question, answer: 'once', text: text.trim() });
      rememberInput(chat.id, text.trim());
      await post(chat, 'send', {
        text: text.trim(),
        attachments,
        skill,
        research,
        look,
        tabs: tabs.map(({ id }) => id),
        servers: servers.map(({ id }) => id),
      });
    } catch (error) {
      chat.text.value = [text, chat.text.value].filter(Boolean).join('\n');
      draft.files.value = [...files, ...draft.files.value];
      draft.tabs.value = [...tabs, ...draft.tabs.value];
      if (draft.servers.value.length === 0) draft.servers.value = servers;
      draft.skill.value ||= skill;
      draft.research.value ||= research;
      draft.look.value ??= look;
      throw error;
    }
    if (unsaved) throw unsaved;
  });
}

/** Sends a message of its own, without the page, and leaves the composer as it is. */
export function sendText(chat: Chat, text: string, skill?: string): void {
  void chat.request.run(() => post(chat, 'send', { text, skill, look: 'off' }));
}

export function summarise(chat: Chat, label = summariseLabel): void {
  if (chat.request.busy.value) return;
  void chat.request.run(() => post(chat, 'send', { text: t(label), summarise: true }));
}

/** Sends a request of its own with the page, and leaves the composer as it is. */
export function askOfPage(chat: Chat, request: Phrase): void {
  if (chat.request.busy.value) return;
  void chat.request.run(() => post(chat, 'send', { text: t(request), look: 'on' }));
}

/** For a command, which runs as the chat's request already and would find it busy. */
export function sendStarter(chat: Chat, starter: Starter, label: Phrase): Promise<void> {
  return post(chat, 'send', { text: t(label), starter });
}

export function start(chat: Chat, starter: Starter, label: Phrase): void {
  if (chat.request.busy.value) return;
  void chat.request.run(() => sendStarter(chat, starter, label));
}

export function resume(chat: Chat, instruction: string): void {
  if (chat.request.busy.value) return;
  void chat.request.run(() => post(chat, 'resume', { text: instruction.trim() }));
}

export function steer(chat: Chat, method: 'stop' | 'takeOver' | 'handBack'): void {
  void chat.request.run(() => call(method, { chat: chat.id }));
}
